"""Pictures that show no grid, which are solved on their pixels."""

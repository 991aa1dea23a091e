"""From colours to ink: what is wall, what is floor, and what marks an end."""

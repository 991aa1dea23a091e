"""Find what a program's output may hold: drawings, lists, a claim of no solution, a crash report."""

def table(title, heads, rows):
    """Prints Markdown, ready for docs/performance.md."""
    lines = [heads, ["---"] * len(heads), *rows]
    print(f"\n### {title}\n", *(f"| {' | '.join(map(str, line))} |" for line in lines), sep="\n", flush=True)

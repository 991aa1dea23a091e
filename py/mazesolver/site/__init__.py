"""Serving the page and building it for a host. Never loaded in the browser."""

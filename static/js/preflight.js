// A classic script, because browsers refuse to load modules into a page opened from disk.
if (location.protocol === "file:") {
  const advice = "This page needs a web server. In its folder, run: python serve.py";
  document.getElementById("alert")?.replaceChildren(advice);
  document.getElementById("status")?.replaceChildren("Not running");
  document.getElementById("trouble")?.removeAttribute("hidden");
  document.getElementById("busy")?.remove();
}

interface Features {
  text: typeof import("./index.js");
}

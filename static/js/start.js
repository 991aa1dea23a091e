// Python takes longest to load, so its worker starts before the rest of the page's code is even fetched.
import "./engine.js";
import "./input/files.js";

import("./main.js");

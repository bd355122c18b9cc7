// A mirror page's behaviour. Each module listens on the document for what concerns it.

import "./pick.js";
import "./pointer.js";
import "./zoom.js";
import "./detail.js";
import "./playback.js";
import "./edit.js";
import "./check.js";
import "./strokes.js";
import "./sweep.js";

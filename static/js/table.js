// Starts a live page. No rule lives in these scripts: they send gestures and show the answers.
import "./drag.js";
import "./forms.js";
import "./menu.js";
import "./offline.js";
import "./stream.js";
import "./typing.js";

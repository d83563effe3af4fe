// Starts a live page. No rule lives in these scripts: they send gestures and show the answers.
// Every module is named here, so that the browser fetches them all at once.
import "./asking.js";
import "./drag.js";
import "./forms.js";
import "./menu.js";
import "./notices.js";
import "./offline.js";
import "./outbox.js";
import "./screen.js";
import "./sketch.js";
import "./stacks.js";
import "./stream.js";
import "./taps.js";

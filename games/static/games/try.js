// A guest's game page: the solo page, with tips.

import "./solo.js";
import "./tips.js";

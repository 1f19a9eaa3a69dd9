// The report: the views over the data that is in the page.

import { load } from "ottenok/data.js";
import { embedded } from "ottenok/dom.js";
import { route, start } from "ottenok/shell.js";

load(embedded);
start();
route();

// The report: the views over the data that is in the page.

load(embedded);
start();
route();

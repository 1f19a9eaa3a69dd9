"""The report, the notebook views, the workbench and the HTTP API."""

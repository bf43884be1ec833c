"""The widgets of the dashboard. Each draws rows of spans, and repaints only those that change."""

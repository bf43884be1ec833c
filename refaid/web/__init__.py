"""The players' screen as a web page. It only reads the journal."""

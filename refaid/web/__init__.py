"""The players' pages, and the server that sends them. It only ever reads the journal."""

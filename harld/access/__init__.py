"""Reading a workspace: query, show, validate and export."""

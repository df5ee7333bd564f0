"""The site's index: what each page and RDF document holds, ready to be looked up."""

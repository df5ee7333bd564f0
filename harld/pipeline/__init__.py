"""The order of a build's stages, and what each takes. Only this package joins them."""

"""The order of the stages, and what each depends on. Only this package joins them."""

"""harld: word senses induced from a corpus, linked to wordnets, published as Linked Data.

Each command is a function here. The examples in their documentation use the workspace that
`harld.build_demo("demo")` makes. A mistake that you can mend raises `HarldError`.
"""

import lazy_loader

# The names are listed in __init__.pyi, which type checkers read too. Each loads on first use, so
# that importing harld is instant.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

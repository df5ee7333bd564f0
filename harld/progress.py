"""Following a long call. harld's functions print nothing themselves.

>>> class Tasks(harld.progress.Listener):
...     def start(self, task, total):
...         print(task)
>>> with harld.progress.listening(Tasks()):
...     report = harld.validate("demo")
Collecting types
Validating triples
"""

from harld.core.progress import Listener, listening

__all__ = ["Listener", "listening"]

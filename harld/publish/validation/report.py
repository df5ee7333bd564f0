"""What a validation finds."""

from dataclasses import dataclass

from harld.core.errors import HarldError

MAX_VIOLATIONS = 100


@dataclass(frozen=True)
class Violation:
    """A `node` that breaks a `rule`: a SHACL constraint component. Terms are as in N-Triples."""

    node: str
    rule: str
    path: str | None
    value: str | None
    message: str

    def __str__(self) -> str:
        place = f"{self.node} {self.path}" if self.path else self.node
        return f"{place}: {self.message} (rule: {self.rule}; value: {self.value or 'none'})"


@dataclass(frozen=True)
class Report:
    """The outcome of a validation. It is true if the data conforms."""

    triples: int
    violations: list[Violation]

    def __bool__(self) -> bool:
        return not self.violations

    @property
    def conforms(self) -> bool:
        return bool(self)

    def require_conformance(self) -> None:
        if self.violations:
            listed = "\n".join(f"  {violation}" for violation in self.violations[:10])
            raise HarldError(
                f"The release breaks its SHACL shapes, so it was not published:\n{listed}"
            )

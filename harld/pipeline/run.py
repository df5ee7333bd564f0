"""A build from start to end."""

from dataclasses import dataclass

import msgspec

from harld.core import progress
from harld.core.errors import HarldError
from harld.core.settings import Choice
from harld.core.settings.claims import ClassSettings, VettingSettings
from harld.core.settings.lexicons import LexiconSettings
from harld.core.settings.links import LinkSettings
from harld.core.settings.publication import ListLengths, SiteSettings
from harld.core.settings.senses import ResourceSettings, ThesaurusSettings
from harld.core.tables import Alignment, Inventory, Thesaurus
from harld.corpus.shards import shard_prefix
from harld.encoder.models import Encoder
from harld.identity.register import Register
from harld.lexicon.model import Lexicons
from harld.pipeline.classifying import Classifier
from harld.pipeline.corpus import Corpus
from harld.pipeline.earlier import find_corrections, read_register
from harld.pipeline.lexicons import ChosenLexicons
from harld.pipeline.release import ReleasePlan, add_release, go_live
from harld.pipeline.retirements import Changes, changes, published
from harld.pipeline.sources import picture_source, read_exclusion
from harld.pipeline.stages.alignment import make_alignment
from harld.pipeline.stages.clustering import ClusterInputs, ClusterSettings, make_clustering
from harld.pipeline.stages.definitions import make_definitions
from harld.pipeline.stages.examples import make_examples
from harld.pipeline.stages.inventory import InventorySettings, SenseInputs, make_inventory
from harld.pipeline.stages.joining import make_joined
from harld.pipeline.stages.numbering import Draft, make_numbered
from harld.pipeline.stages.pictures import make_pictures
from harld.pipeline.stages.sense_counts import make_sense_counts
from harld.pipeline.stages.tagged_inventory import (
    KEPT_EXAMPLES,
    TaggedInputs,
    make_tagged_inventory,
)
from harld.pipeline.stages.thesaurus import make_thesaurus
from harld.pipeline.stages.uses import Encoding, make_uses
from harld.pipeline.stages.vetting import HeldBack, held_back, make_kept, make_vetted
from harld.publish.release import tally
from harld.workspace.atomic import write_json
from harld.workspace.builds import Record
from harld.workspace.releases import Release, is_loopback, readable_live
from harld.workspace.stages import Output, Outputs, Stages


@dataclass(frozen=True)
class Outcome:
    """What a build made.

    Attributes:
        counts: Its numbers of words, senses, links, types, entries and triples, as far as it went.
        release: The release that is now live, or None if `until` stopped the build earlier.
        held_back: The numbers of `senses` and `neighbours` that are too doubtful, or too offensive,
            to be published. It is None if the build stopped before its links.
        changes: The numbers of senses that the release has `added` and `retired`, if there is one.
    """

    counts: dict[str, int]
    release: Release | None = None
    held_back: HeldBack | None = None
    changes: Changes | None = None


class Pipeline:
    """Each method lists the stages of one part of a build, and what each of them takes."""

    def __init__(self, stages: Stages, choice: Choice) -> None:
        """Whatever can be refused is refused here, before any long stage."""
        settings = choice.settings
        self.stages, self.choice, self.settings = stages, choice, settings
        self.register = read_register(stages.workspace, settings)
        self.corrections = find_corrections(stages, settings.corrections)
        self.exclusion = read_exclusion(settings)
        self.lexicons = ChosenLexicons(stages, LexiconSettings.of(settings))

    def run(
        self, made: Outputs, corpus: Corpus | None = None, encoder: Encoder | None = None
    ) -> Outcome:
        """Go on from the tables that the inputs gave."""
        self._make_senses(made, corpus, encoder)
        if encoder and self._compares_definitions(made) and self.settings.join_threshold < 1:
            self._make_links(made, encoder)
            self._join_doubles(made)
        if made.inventory and self.exclusion:
            made.inventory = self.stages.run("kept", make_kept, made.inventory, self.exclusion)
        if not made.alignment or made.uses:
            self._make_links(made, encoder)
        doubtful = self._vet(made) if made.alignment else None
        if not self.settings.until:
            release, changed = self._publish(made, corpus)
            counts = msgspec.structs.asdict(release.manifest.counts)
            return Outcome(counts, release, doubtful, changed)
        if made.alignment or (
            made.inventory and (self.register.release or len(self.corrections.rows))
        ):
            # A build that stops early shows the numbers and corrections that it would publish.
            made.inventory = self._number(self._draft(made))
            made.alignment = made.alignment and made.inventory
        counts = _count(made, self.settings.until)
        write_json(self.stages.workspace.record_path, self._record(made, corpus))
        return Outcome(counts, None, doubtful)

    def _make_senses(self, made: Outputs, corpus: Corpus | None, encoder: Encoder | None) -> None:
        run, settings, jobs = self.stages.run, self.settings, self.settings.jobs
        if made.counts and settings.reaches("thesaurus"):
            how_similar = ThesaurusSettings.of(settings)
            made.thesaurus = run("thesaurus", make_thesaurus, made.counts, how_similar, jobs=jobs)
        if corpus and encoder:
            self._make_senses_from_uses(made, corpus, encoder)
        elif not made.inventory and settings.reaches("senses"):
            tables = SenseInputs(
                made.imported, made.thesaurus, made.counts, made.hypernyms, made.vectors
            )
            made.inventory = run(
                "inventory", make_inventory, tables, InventorySettings.of(settings), jobs=jobs
            )

    def _make_senses_from_uses(self, made: Outputs, corpus: Corpus, encoder: Encoder) -> None:
        assert made.counts and made.thesaurus
        run, settings, jobs = self.stages.run, self.settings, self.settings.jobs
        counts, encoding = made.counts, Encoding(encoder, self.stages.workspace.encoded.resolve())
        made.uses = run("uses", make_uses, corpus, counts, encoding, settings.min_uses, jobs=jobs)
        sample = ClusterInputs(counts, made.thesaurus, made.uses, encoding)
        made.clustering = run(
            "clustering", make_clustering, sample, ClusterSettings.of(settings), jobs=jobs
        )
        made.sense_counts = run(
            "sense-counts", make_sense_counts, corpus, counts, made.uses, made.clustering, jobs=jobs
        )
        self._describe_senses(made)

    def _describe_senses(self, made: Outputs) -> None:
        run, settings = self.stages.run, self.settings
        describing = ResourceSettings.of(settings), max(settings.examples, KEPT_EXAMPLES)
        made.inventory = run(
            "inventory", make_tagged_inventory, self._tagged(made), *describing, jobs=settings.jobs
        )

    def _join_doubles(self, made: Outputs) -> None:
        """Senses that link to one synset become one, which is then described and linked anew."""
        assert made.inventory and made.alignment
        tables = self._tagged(made), made.inventory, made.alignment
        joined = self.stages.run("joined", make_joined, *tables, self.settings.join_threshold)
        made.clustering = made.sense_counts = joined
        self._describe_senses(made)

    def _tagged(self, made: Outputs) -> TaggedInputs:
        assert made.counts and made.uses and made.clustering and made.sense_counts
        given = made.hypernyms if self.settings.hypernyms else None
        return TaggedInputs(made.counts, made.uses, made.clustering, made.sense_counts, given)

    def _compares_definitions(self, made: Outputs) -> bool:
        settings = self.settings
        is_linked = settings.reaches("links") and settings.linker != "paper"
        return is_linked and bool(self.lexicons.tables(made.inventory).folders)

    def _make_links(self, made: Outputs, encoder: Encoder | None) -> None:
        run, settings, jobs = self.stages.run, self.settings, self.settings.jobs
        if made.inventory and settings.reaches("links"):
            lexicons = self.lexicons.tables(made.inventory)
            if encoder and self._compares_definitions(made):
                made.definitions = run(
                    "definitions", make_definitions, lexicons, encoder, jobs=jobs
                )
            linking = (
                lexicons,
                made.definitions,
                LinkSettings.of(settings),
                settings.babelnet_lemmas,
            )
            made.alignment = run("alignment", make_alignment, made.inventory, *linking, jobs=jobs)

    def _vet(self, made: Outputs) -> HeldBack:
        assert made.inventory and made.alignment
        tables = made.inventory, made.alignment, made.counts, self.lexicons.tables(made.inventory)
        judging = VettingSettings.of(self.settings), self.settings.language
        made.found = made.inventory
        made.inventory = made.alignment = self.stages.run(
            "vetted", make_vetted, *tables, *judging, jobs=self.settings.jobs
        )
        doubtful = held_back(made.inventory)
        if doubtful.warning:
            progress.note(doubtful.warning)
        return doubtful

    def _publish(self, made: Outputs, corpus: Corpus | None) -> tuple[Release, Changes]:
        assert made.inventory and made.alignment
        run, settings, workspace = self.stages.run, self.settings, self.stages.workspace
        examples = None
        if corpus and settings.examples and not made.uses:
            examples = run("examples", make_examples, made.inventory, corpus, settings.examples)
        draft = self._draft(made, examples)
        plan = ReleasePlan(draft, picture_source(self.stages, settings), SiteSettings.of(settings))
        release = plan.find_release(workspace, self.register)
        live, register = readable_live(workspace), self.register
        before = published(None, Register()) if self._is_first_public else published(live, register)
        is_guarded = self.register.was_public and not settings.accept_retirements
        if release:
            changed = changes(before, release.tables, is_guarded)
        else:
            numbered = self._number(draft)
            changed = changes(before, numbered.folder, is_guarded)
            pictures = (
                run("pictures", make_pictures, numbered, plan.pictures) if plan.pictures else None
            )
            record = self._record(made, corpus)
            release = add_release(self.stages, plan, self.register, numbered, pictures, record)
        go_live(workspace, release, settings)
        write_json(workspace.record_path, self._record(made, corpus))
        return release, changed

    def _draft(self, made: Outputs, examples: Output | None = None) -> Draft:
        assert made.inventory
        lexicons = self.lexicons.tables(made.found) if made.alignment else Lexicons([], {})
        classifier = Classifier(lexicons, ClassSettings.of(self.settings), self.exclusion)
        return Draft(made.inventory, made.alignment, examples, classifier, self.corrections)

    def _number(self, draft: Draft) -> Output:
        how = ListLengths.of(self.settings), self._is_first_public
        return self.stages.run("numbered", make_numbered, draft, self.register, *how)

    @property
    def _is_first_public(self) -> bool:
        return not (self.register.was_public or is_loopback(self.settings.base_uri))

    def _record(self, made: Outputs, corpus: Corpus | None) -> Record:
        parser = shard_prefix(corpus.text.parser) if corpus else None
        return Record.of(self.stages, made, self.choice, parser)


def _count(made: Outputs, until: str) -> dict[str, int]:
    if made.inventory:
        linked = Alignment.load(made.alignment.folder) if made.alignment else None
        return tally(Inventory.load(made.inventory.folder, "senses"), linked)
    if words := made.thesaurus or made.counts:
        return {"words": len(Thesaurus.load(words.folder, "words").words)}
    raise HarldError(f"These inputs enter after {until}. Use a later --until.")

"""The description of a release that lies beside its dumps: VoID, DCAT, lime and PROV."""

import json
from datetime import datetime
from typing import NamedTuple

import pyoxigraph as ox
from rdflib import (
    DCAT,
    DCTERMS,
    FOAF,
    PROV,
    RDF,
    RDFS,
    SKOS,
    VOID,
    XSD,
    Graph,
    Literal,
    Namespace,
    URIRef,
)
from rdflib.resource import Resource
from rdflib.term import Node

from harld.core.checksums import checksum
from harld.core.iris import VOCABULARIES
from harld.core.names import slug
from harld.core.tables import Alignment, Inventory
from harld.publish.description import METADATA, Dump, dumps_of
from harld.workspace.releases import CHECKSUMS, Release
from harld.workspace.store import opened

LIME = Namespace(VOCABULARIES["lime"])
SPDX = Namespace("http://spdx.org/rdf/terms#")
_MEDIA_TYPE = Namespace("https://www.iana.org/assignments/media-types/")
_FORMAT = Namespace("http://www.w3.org/ns/formats/")
_VOCABULARIES = ("ontolex", "lime", "vartrans", "lexinfo", "skos", "har")
_CLASSES = ("ontolex:LexicalEntry", "ontolex:LexicalSense", "ontolex:LexicalConcept")


class Linkset(NamedTuple):
    name: str  # that of its dump, without extensions
    target: str
    title: str
    iri_prefix: str
    predicate: URIRef
    size: int


def write_metadata(release: Release, alignment: Alignment) -> None:
    _write_checksums(release)
    _Description(release, alignment).graph.serialize(release.dumps / METADATA, encoding="utf-8")
    with (release.dumps / CHECKSUMS).open("a", encoding="utf-8") as sums:
        sums.write(f"{checksum(release.dumps / METADATA)}  {METADATA}\n")


def _write_checksums(release: Release) -> None:
    lines = [f"{checksum(path)}  {path.name}\n" for path in sorted(release.dumps.glob("*.gz"))]
    (release.dumps / CHECKSUMS).write_text("".join(lines), encoding="utf-8")


def linksets(release: Release, alignment: Alignment) -> list[Linkset]:
    """The links that are asserted to other data sets."""
    kinds = ("links", alignment.links, SKOS.closeMatch), ("types", alignment.types, SKOS.broadMatch)
    found = []
    for name, title, prefix in alignment.lexicons.select("lexicon", "title", "iri_prefix").rows():
        for kind, table, predicate in kinds:
            size = len(table.filter("asserted", lexicon=name))
            found.append(Linkset(f"{kind}-{slug(name)}", name, title, prefix, predicate, size))
    lexinfo, size = VOCABULARIES["lexinfo"], _count(release, "?entry lexinfo:partOfSpeech ?pos")
    predicate = URIRef(f"{lexinfo}partOfSpeech")
    found.append(Linkset("parts-of-speech", "lexinfo", "LexInfo", lexinfo, predicate, size))
    return [linkset for linkset in found if linkset.size]


def example_resources(release: Release, alignment: Alignment) -> list[str]:
    """A sense, the best linked if any is, and its entry."""
    inventory = Inventory.load(release.tables, "words", "senses")
    links = alignment.links.filter("asserted").sort("confidence", "sense", descending=True)
    senses = (
        inventory.senses[links["sense"][:1]] if len(links) else inventory.senses.filter("induced")
    )
    rows = senses.head(1).join(inventory.words, on="word").select("lemma", "pos", "cid")
    iris = release.iris
    return [iri for row in rows.rows() for iri in (iris.sense(*row), iris.entry(*row[:2]))]


def _count(release: Release, pattern: str) -> int:
    text = f"SELECT (COUNT(*) AS ?count) {{ {pattern} }}"
    rows = opened(release).query(text, prefixes=release.iris.prefixes)
    assert isinstance(rows, ox.QuerySolutions)
    return int(next(rows)["count"].value)


class _Description:
    def __init__(self, release: Release, alignment: Alignment) -> None:
        self._release, self._alignment, self._iris = release, alignment, release.iris
        self._settings = release.settings
        self._created = Literal(datetime.fromisoformat(release.manifest.created))
        self._sizes = {name: _count(release, f"?thing a {name}") for name in _CLASSES}
        self.graph = Graph()
        for prefix, namespace in {**self._iris.prefixes, "spdx": SPDX}.items():
            self.graph.bind(prefix, namespace, replace=True)
        self._dataset = self._node("dataset", VOID.Dataset, DCAT.Dataset)
        self._publisher()
        self._access()
        self._contents()
        self._linksets()
        self._provenance()

    def _local(self, path: str) -> URIRef:
        return URIRef(self._iris.base + path)

    def _node(self, fragment: str, *types: Node) -> Resource:
        node = self.graph.resource(self._local(f".well-known/void#{fragment}"))
        for one in types:
            node.add(RDF.type, one)
        return node

    def _publisher(self) -> None:
        """Only what the publisher has said."""
        dataset, settings = self._dataset, self._settings
        if settings.title:
            dataset.add(DCTERMS.title, Literal(settings.title))
        if settings.description:
            dataset.add(DCTERMS.description, Literal(settings.description))
        if settings.license:
            dataset.add(DCTERMS.license, URIRef(settings.license))
        if settings.creator:
            creator = self._node("creator", FOAF.Agent)
            creator.add(FOAF.name, Literal(settings.creator))
            dataset.add(DCTERMS.creator, creator)
            dataset.add(DCTERMS.publisher, creator)
        if settings.contact:
            vcard = Namespace("http://www.w3.org/2006/vcard/ns#")
            contact = self._node("contact", vcard.Kind)
            contact.add(vcard.hasEmail, URIRef(f"mailto:{settings.contact}"))
            dataset.add(DCAT.contactPoint, contact)

    def _access(self) -> None:
        dataset, endpoint = self._dataset, self._local("sparql")
        document = self.graph.resource(self._local(".well-known/void"))
        document.add(RDF.type, VOID.DatasetDescription)
        document.add(FOAF.primaryTopic, dataset)
        dataset.add(DCAT.landingPage, self._local(""))
        dataset.add(FOAF.homepage, self._local(""))
        dataset.add(VOID.uriSpace, Literal(self._iris.base))
        dataset.add(VOID.sparqlEndpoint, endpoint)
        for syntax in ("Turtle", "N-Triples", "RDF_XML", "JSON-LD"):
            dataset.add(VOID.feature, _FORMAT[syntax])
        service = self._node("endpoint", DCAT.DataService)
        service.add(DCAT.endpointURL, endpoint)
        service.add(DCAT.endpointDescription, endpoint)
        service.add(DCAT.servesDataset, dataset)
        for dump in dumps_of(self._release):
            dataset.add(DCAT.distribution, self._distribution(dump))
            if dump.path.name.startswith("harld.") or ".restricted." in dump.path.name:
                dataset.add(VOID.dataDump, self._url(dump))

    def _url(self, dump: Dump) -> URIRef:
        return self._local(f"dumps/{self._release.number}/{dump.path.name}")

    def _distribution(self, dump: Dump) -> Resource:
        node = self._node(dump.path.name, DCAT.Distribution)
        node.add(DCTERMS.title, Literal(dump.contents, lang="en"))
        node.add(DCAT.downloadURL, self._url(dump))
        node.add(DCAT.accessURL, self._local(f"dumps/{self._release.number}/"))
        node.add(DCAT.mediaType, _MEDIA_TYPE[dump.media_type])
        node.add(DCAT.compressFormat, _MEDIA_TYPE["application/gzip"])
        node.add(DCAT.byteSize, Literal(dump.path.stat().st_size, datatype=XSD.nonNegativeInteger))
        node.add(SPDX.checksum, self._checksum(f"{dump.path.name}-checksum", dump.sha256))
        if self._settings.license and ".restricted." not in dump.path.name:
            node.add(DCTERMS.license, URIRef(self._settings.license))
        return node

    def _checksum(self, fragment: str, sha256: str) -> Resource:
        node = self._node(fragment, SPDX.Checksum)
        node.add(SPDX.algorithm, SPDX.checksumAlgorithm_sha256)
        node.add(SPDX.checksumValue, Literal(sha256, datatype=XSD.hexBinary))
        return node

    def _contents(self) -> None:
        dataset, release = self._dataset, self._release
        dataset.add(VOID.triples, Literal(release.manifest.counts.triples))
        for prefix in _VOCABULARIES:
            dataset.add(VOID.vocabulary, URIRef(self._iris.prefixes[prefix].removesuffix("#")))
        for iri in example_resources(release, self._alignment):
            dataset.add(VOID.exampleResource, URIRef(iri))
        for name, size in self._sizes.items():
            partition = self._node(name.partition(":")[2])
            partition.add(VOID["class"], URIRef(self._iris.expand(name)))
            partition.add(VOID.entities, Literal(size))
            dataset.add(VOID.classPartition, partition)
        lexicon, concepts = (self.graph.resource(self._local(n)) for n in ("lexicon", "concepts"))
        lexicon.add(RDF.type, LIME.Lexicon)
        lexicon.add(LIME.language, Literal(self._settings.language.lower()))
        lexicon.add(LIME.lexicalEntries, Literal(self._sizes["ontolex:LexicalEntry"]))
        lexicon.add(LIME.linguisticCatalog, URIRef(VOCABULARIES["lexinfo"].removesuffix("#")))
        concepts.add(LIME.concepts, Literal(self._sizes["ontolex:LexicalConcept"]))
        for part in (lexicon, concepts):
            dataset.add(VOID.rootResource, part)
            dataset.add(DCTERMS.hasPart, part)

    def _linksets(self) -> None:
        dumps = {dump.path.name.split(".")[0]: dump for dump in dumps_of(self._release)}
        for linkset in linksets(self._release, self._alignment):
            target = self._node(f"target-{slug(linkset.target)}", VOID.Dataset)
            target.add(DCTERMS.title, Literal(linkset.title))
            target.add(VOID.uriSpace, Literal(linkset.iri_prefix))
            node = self._node(linkset.name, VOID.Linkset)
            node.add(VOID.subjectsTarget, self._dataset)
            node.add(VOID.objectsTarget, target)
            node.add(VOID.linkPredicate, linkset.predicate)
            node.add(VOID.triples, Literal(linkset.size))
            if linkset.name in dumps:
                node.add(VOID.dataDump, self._url(dumps[linkset.name]))
            self._dataset.add(VOID.subset, node)
        for name, title, notice in self._alignment.lexicons["lexicon", "title", "notice"].rows():
            if notice:
                rights = self._node(f"rights-{slug(name)}", DCTERMS.RightsStatement)
                rights.add(RDFS.label, Literal(f"Credit and licence of {title}", lang="en"))
                rights.add(RDF.value, Literal(notice))
                self._dataset.add(DCTERMS.rights, rights)

    def _provenance(self) -> None:
        dataset, manifest = self._dataset, self._release.manifest
        build, software = (
            self._node("build", PROV.Activity),
            self._node("harld", PROV.SoftwareAgent),
        )
        version = URIRef(f"{DCAT}version")
        dataset.add(DCTERMS.issued, self._created)
        dataset.add(version, Literal(str(self._release.number)))
        dataset.add(DCTERMS.conformsTo, self._local("shapes"))
        dataset.add(PROV.wasDerivedFrom, self._local("corpus"))
        dataset.add(PROV.wasGeneratedBy, build)
        software.add(RDFS.label, Literal("harld"))
        software.add(version, Literal(manifest.harld))
        build.add(PROV.wasAssociatedWith, software)
        build.add(PROV.endedAtTime, self._created)
        for key, value in manifest.settings.items():
            setting = f"{key} = {json.dumps(value, ensure_ascii=False)}"
            build.add(URIRef(self._iris.expand("har:setting")), Literal(setting))
        for number, source in enumerate(manifest.inputs, 1):
            used = self._node(f"input{number}", PROV.Entity)
            used.add(RDFS.label, Literal(source.name))
            used.add(SPDX.checksum, self._checksum(f"input{number}-checksum", source.sha256))
            build.add(PROV.used, used)

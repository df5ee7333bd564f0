"""A crawler that follows every link and IRI of a site, and parses all that it is given."""

import csv
import gzip
import io
import json
from collections import deque
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin
from xml.etree import ElementTree

import rdflib

RDF_TYPES = ("text/turtle", "application/n-triples", "application/ld+json", "application/rdf+xml")


class Page(HTMLParser):
    """The elements of a page, its links and its JSON-LD."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.text, self.json_ld = [], "", ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        if self.cdata_elem == "script":
            self.json_ld += data
        else:
            self.text += data

    @property
    def links(self):
        keys = "href", "src", "action"
        return [found[key] for _, found in self.elements for key in keys if key in found]


def crawl(server, base, follows=lambda address: True):
    """The addresses visited, from the home page and the VoID. Other hosts are left alone."""
    waiting = deque([server.url, f"{server.url}.well-known/void", f"{server.url}robots.txt"])
    seen = set(waiting)
    while waiting:
        address = waiting.popleft()
        reply = server.get(address)
        assert reply.status_code in (200, 301, 303), (address, reply.status_code)
        links = [reply.headers["location"]] if reply.is_redirect else links_of(reply)
        for link in links:
            found = urldefrag(urljoin(address, link.replace(base, server.url, 1))).url
            if found.startswith(server.url) and found not in seen and follows(found):
                seen.add(found)
                waiting.append(found)
    return seen


def links_of(reply):
    media_type = reply.headers["content-type"].partition(";")[0]
    if media_type == "text/html":
        page = Page(reply.text)
        return page.links + (iris_of(page.json_ld, "json-ld") if page.json_ld else [])
    if media_type in RDF_TYPES:
        return iris_of(reply.content, media_type)
    if media_type == "application/gzip":
        return iris_of(gzip.decompress(reply.content), "turtle")
    if media_type.endswith("xml"):
        return [loc.text for loc in ElementTree.fromstring(reply.content).findall(".//{*}loc")]
    if media_type.endswith("json"):
        json.loads(reply.content)
    elif media_type == "text/csv":
        list(csv.reader(io.StringIO(reply.text), strict=True))
    return [line.split()[1] for line in reply.text.splitlines() if line.startswith("Sitemap:")]


def iris_of(data, syntax):
    terms = {term for triple in rdflib.Graph().parse(data=data, format=syntax) for term in triple}
    return sorted(str(term) for term in terms if isinstance(term, rdflib.URIRef))

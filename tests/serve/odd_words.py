"""Lemmas that URIs, pages and RDF syntaxes tend to mangle."""

BASE = "https://words.example.org/lex/"
MARKUP = '</script><img src=x onerror="alert(1)">'
CONTROL = "bell\x07\x1b"
# Each with its spelling in a URI.
LEMMAS = {
    "C#": "C~23",
    "C++": "C~2B~2B",
    "AT&T": "AT~26T",
    "AC/DC": "AC~2FDC",
    "50%": "50~25",
    "U.S.": "U~2ES~2E",
    "..": "~2E~2E",
    "New York": "New_York",
    "New_York": "New~5FYork",
    "naïve": "naïve",
    "Apple": "Apple",
    "apple": "apple",
    "мышь": "мышь",
    "עכבר": "עכבר",
    "鼠标": "鼠标",
    "e-mail": "e-mail",
    'a "b" \\ c .': "a_~22b~22_~5C_c_~2E",
    CONTROL: "bell~07~1B",
    MARKUP: "~3C~2Fscript~3E~3Cimg_src~3Dx_onerror~3D~22alert~281~29~22~3E",
}
IMAGES = "apple#NN\t0\thttps://example.org/a.jpg\thttps://example.org/a#page\t<b>Ann</b>\tCC0\n"
CORRECTIONS = "apple-n-0\ttitle\tapple (fruit)\t<b>Bo</b>\t2026-05-01\tNot the firm.\n"
HUB_SIZE = 30
FILLERS = [f"filler{number}" for number in range(330)]


def write_inventory(path):
    """Each odd lemma names the next ones. Many senses name `hub`, and the lexicon needs paging."""
    lemmas, rows = list(LEMMAS), ["word\tcid\tcluster\tisas"]
    for place, lemma in enumerate(lemmas):
        others = (lemmas[(place + step) % len(lemmas)] for step in (1, 2, 3))
        cluster = ", ".join(f"{other}#NN:0.5" for other in others)
        rows.append(f"{lemma}#NN\t0\t{cluster}\t{lemmas[place - 1]}#NN:1")
    for number in range(HUB_SIZE):
        cluster = ", ".join(f"{word}#NN:0.5" for word in ["hub", *FILLERS[number::HUB_SIZE]])
        rows.append(f"spoke{number}#NN\t0\t{cluster}\t")
    path.write_text("\n".join(rows) + "\n", encoding="utf-8")
    return path

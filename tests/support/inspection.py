"""What any page must pass, whoever made it: axe-core, a small screen with large type, and one language."""

import re

from tests.support.programs import ROOT, missing

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

# WeChat's font setting scales all type, even what is sized in pixels.
_ENLARGE = """(factor) => {
    const elements = [...document.querySelectorAll("html, body, body :not(svg *)")];
    const sizes = elements.map((element) => parseFloat(getComputedStyle(element).fontSize));
    elements.forEach((element, index) => { element.style.fontSize = `${sizes[index] * factor}px`; });
}"""
# All that a player could see or hear, but for code and what is marked as being in another language.
_WORDS = """() => {
    const page = document.body.cloneNode(true);
    for (const aside of page.querySelectorAll("script, code, pre, [lang], [translate=no]")) aside.remove();
    const texts = [document.title];
    const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) texts.push(walker.currentNode.data);
    for (const name of ["aria-label", "alt", "title", "placeholder"]) {
        for (const element of page.querySelectorAll(`[${name}]`)) texts.push(element.getAttribute(name));
    }
    return texts;
}"""


def serious_findings(page):
    if not AXE.exists():
        missing("axe-core (npm install)")
    page.evaluate(AXE.read_text())
    # Preloading would copy imported stylesheets into the page, against its content security policy.
    options = {"resultTypes": ["violations"], "preload": False}
    violations = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    return [
        f"{violation['id']}: {node['html'][:200]}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def enlarge_type(page, factor=1.4):
    page.evaluate(_ENLARGE, factor)


def sideways_overflow(page):
    """In pixels. Measured against the screen, because a phone widens its viewport to fit what sticks out."""
    return max(0, page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"])


def texts_matching(page, pattern, *, allowing=()):
    """The page's texts that match once the allowed patterns are taken out."""
    allowed = re.compile("|".join(allowing))
    return [text.strip() for text in page.evaluate(_WORDS) if re.search(pattern, allowed.sub("", text))]

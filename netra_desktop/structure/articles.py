"""The outline as a tree, with the text of each article."""

from dataclasses import dataclass, field

from netra_desktop.structure.cells import flowing_texts
from netra_desktop.structure.document import Structure
from netra_desktop.structure.headings import Heading
from netra_desktop.structure.labels import Division
from netra_desktop.structure.outline import depths_of
from netra_desktop.structure.paragraphs import Paragraph


@dataclass
class Node:
    heading: Heading
    paragraphs: list[str] = field(default_factory=list)
    """An article's, up to the next heading or the signatures. Other divisions have none."""
    children: list["Node"] = field(default_factory=list)


def _fill(structure: Structure, nodes: dict[Heading, Node]) -> None:
    article: Node | None = None
    for page in structure:
        for block in page.blocks:
            start = 0
            if isinstance(block, Paragraph) and (block.heading or block.is_signature):
                heading = block.heading if block.heading and block.heading.division is Division.ARTICLE else None
                article = nodes[heading] if heading else None
                if not (start := heading.run_in if heading else 0):
                    continue
            if article:
                article.paragraphs += (text[start:] for text in flowing_texts([block]))


def outline_tree(structure: Structure) -> list[Node]:
    nodes = {heading: Node(heading) for heading in structure.outline}
    if any(heading.division is Division.ARTICLE for heading in nodes):
        _fill(structure, nodes)
    open_lists = [list[Node]()]
    for node, depth in zip(nodes.values(), depths_of(structure.outline), strict=True):
        open_lists[depth].append(node)
        open_lists[depth + 1 :] = [node.children]
    return open_lists[0]

import inspect
import sys
import typing
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

import fortune_luck
from fortune_luck.play.options import CheckOptions, PreviewOptions

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "fortune_luck"
author = copyright = "The fortune_luck developers"
release = fortune_luck.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "generated", "playground"]
exclude_patterns = ["_build"]
myst_enable_extensions = ["colon_fence", "deflist", "substitution"]
myst_heading_anchors = 3
myst_ref_domains = ["std"]  # or an anchor of the specification would clash with a function
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "signature"
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 100

html_theme = "furo"
html_title = f"fortune_luck {release}"
html_static_path = ["_static"]
html_css_files = ["manual.css"]


class PointIndexAtText(SphinxTransform):
    """Link each index entry to its row or section, and not to an empty anchor.

    The search takes a hit's excerpt from the element that it links to, and fails on an empty one.
    """

    default_priority = 800  # before Sphinx collects the entries

    def apply(self, **kwargs: object) -> None:
        elements = self.document.findall(nodes.Element)
        element_by_id = {anchor: element for element in elements for anchor in element["ids"]}
        for index in self.document.findall(addnodes.index):
            index["entries"] = [
                (kind, words, self.id_of_text_at(element_by_id[anchor]), *rest)
                for kind, words, anchor, *rest in index["entries"]
            ]

    def id_of_text_at(self, element: nodes.Element) -> str:
        if isinstance(element, nodes.target):
            while not isinstance(element, nodes.row | nodes.section):
                element = element.parent
        if not element["ids"]:
            self.document.set_id(element)
        return element["ids"][0]  # any further ids are written as empty anchors


def spell_out_options(app: Sphinx, function: typing.Any, is_method: bool) -> None:
    """Show each keyword that ``**options`` stands for, as ``check`` has it."""
    if not inspect.isfunction(function):
        return
    signature = inspect.signature(function)
    arguments = dict(signature.parameters)
    options = arguments.pop("options", None)
    for kind in CheckOptions, PreviewOptions:
        if options is not None and options.annotation == typing.Unpack[kind]:
            of_check = inspect.signature(fortune_luck.check).parameters.values()
            keywords = [each for each in of_check if each.name in kind.__annotations__]
            function.__signature__ = signature.replace(parameters=[*arguments.values(), *keywords])


def setup(app: Sphinx) -> None:
    app.connect("autodoc-before-process-signature", spell_out_options)
    app.add_transform(PointIndexAtText)

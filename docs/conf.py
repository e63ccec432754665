import sys
from pathlib import Path

import fortune_luck

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "fortune_luck"
author = copyright = "The fortune_luck developers"
release = fortune_luck.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "generated", "playground"]
exclude_patterns = ["_build"]
myst_enable_extensions = ["colon_fence", "deflist", "substitution"]
myst_heading_anchors = 3
myst_ref_domains = ["std"]  # or an anchor of the specification would clash with a function
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "signature"
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 100

html_theme = "furo"
html_title = f"fortune_luck {release}"
html_static_path = ["_static"]
html_css_files = ["manual.css"]

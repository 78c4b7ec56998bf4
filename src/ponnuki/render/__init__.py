"""Pictures of positions, as text and as SVG."""

from ponnuki.render.diagram import Diagram
from ponnuki.render.terminal import text
from ponnuki.render.vector import svg

__all__ = ["Diagram", "svg", "text"]

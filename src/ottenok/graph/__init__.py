"""The attitudes of many documents as one signed, weighted graph."""

from ottenok.graph.camps import Camp
from ottenok.graph.dates import DateReader
from ottenok.graph.graph import Graph
from ottenok.graph.parts import Edge, Node, Sighting

__all__ = ["Camp", "DateReader", "Edge", "Graph", "Node", "Sighting"]

"""Finding routes: one graph, the trees and the labelled search over it, and the one ranking."""

#pragma once

#include "scree/shapes.h"

namespace scree {

/// The same surface, made fit to bend: a vertex without a normal gets a smooth one that keeps the creases, and edges
/// are halved until none is longer than `longestEdge`, or than a small share of the whole model if that is more.
Model pliableModel(const Model& model, float longestEdge);

}  // namespace scree

#include "games/race/quadrature.hpp"

namespace dicegame::race {
namespace {

struct tangent {
  double value;
  double slope;
};

/// The Legendre polynomial of the rule's order, strictly between -1 and 1.
tangent legendre(double x) {
  double previous = 1;
  double value = x;
  for (int degree = 2; degree <= quadrature_order; ++degree) {
    const double next = ((2 * degree - 1) * x * value - (degree - 1) * previous) / degree;
    previous = value;
    value = next;
  }
  return {value, quadrature_order * (previous - x * value) / (1 - x * x)};
}

quadrature_node node_near(double x) {
  constexpr int newton_steps = 6;
  for (int step = 0; step < newton_steps; ++step) {
    const tangent here = legendre(x);
    x -= here.value / here.slope;
  }
  const double slope = legendre(x).slope;
  return {(1 + x) / 2, 1 / ((1 - x * x) * slope * slope)};
}

std::array<quadrature_node, quadrature_order> find_nodes() {
  constexpr double stride = 1.0 / 512; // far less than the gap between any two roots
  std::array<quadrature_node, quadrature_order> nodes{};
  double x = -1 + stride;
  for (quadrature_node& node : nodes) {
    const bool above = legendre(x).value > 0;
    while ((legendre(x).value > 0) == above) x += stride;
    node = node_near(x);
  }
  return nodes;
}

} // namespace

const std::array<quadrature_node, quadrature_order>& quadrature_nodes() {
  static const auto nodes = find_nodes();
  return nodes;
}

} // namespace dicegame::race

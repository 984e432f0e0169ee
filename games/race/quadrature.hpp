// Gauss-Legendre quadrature, worked out with + - * / alone so that every machine gets the same bits.
#pragma once

#include <array>

namespace dicegame::race {

struct quadrature_node {
  double at;
  double weight;
};

constexpr int quadrature_order = 24;

/// The rule for 0 to 1. It is exact for polynomials of degree below twice the order.
const std::array<quadrature_node, quadrature_order>& quadrature_nodes();

} // namespace dicegame::race

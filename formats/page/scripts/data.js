// What the page is given. C++ has drawn every conclusion in it, and the scripts only show them.

const DATA = JSON.parse(document.getElementById("data").textContent);
const { facts: GAME, conclusions: CONCLUSIONS } = DATA;

// The largest of any match. It is large enough to show only where the solver's bounds stopped closing.
const EXACT_ERROR = (DATA.result?.matches ?? [])
  .reduce((most, match) => Math.max(most, match.exact_error ?? 0), 0);

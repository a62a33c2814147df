// The parts of the module outflank._native. python/outflank/_native.pyi describes them to Python.
#pragma once

#include <nanobind/nanobind.h>

namespace outflank::python {

namespace nb = nanobind;

void bind_board(nb::module_& module);
void bind_arrays(nb::module_& module);
void bind_searches(nb::module_& module);

}  // namespace outflank::python

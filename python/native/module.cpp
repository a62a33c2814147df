// The module's entry point, and the turning of an Error into the package's own exceptions.
#include <nanobind/stl/string_view.h>

#include "engine/machine.hpp"
#include "engine/rules/error.hpp"
#include "protocol/json/version.hpp"
#include "python/native/bindings.hpp"

namespace outflank::python {
namespace {

void raise_in_python(const std::exception_ptr& thrown, void* /*context*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    nb::dict fields;
    fields["code"] = code_name(error.code());
    fields["message"] = nb::bytes(error.what()).attr("decode")("utf-8", "replace");
    const nb::object raised =
        nb::module_::import_("outflank.errors").attr("error_from_reply")(fields);
    PyErr_SetObject(raised.type().ptr(), raised.ptr());
  }
}

void bind_all(nb::module_& module) {
  nb::set_leak_warnings(false);  // A user's board may well be alive when Python exits.
  nb::register_exception_translator(raise_in_python);
  module.def("version", &version);
  module.def("usable_cores", &usable_cores);
  bind_board(module);
  bind_arrays(module);
  bind_searches(module);
}

}  // namespace
}  // namespace outflank::python

NB_MODULE(_native, module) {  // NOLINT(readability-identifier-naming)
  outflank::python::bind_all(module);
}

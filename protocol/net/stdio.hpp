// One stream on the standard input and output.
#pragma once

#include "protocol/session/service.hpp"

namespace outflank {

// Returns after `quit`, when the input has ended and all of it is answered, or as soon as nobody
// reads the output.
void converse_on_stdio(ServiceConfig config);

}  // namespace outflank

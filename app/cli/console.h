#pragma once

// All that the program prints and that may hold a user's text goes through here, so no escape code reaches a terminal.

#include <cstdio>
#include <string>
#include <string_view>

#include "scenes/io/json/json_writer.h"

namespace scree {

/// Spells out control characters and bytes that are not UTF-8, as in "\x1b".
std::string printable(std::string_view text);

/// One line on standard error, after the program's name. It does not throw if that cannot be written.
void printMessage(std::string_view text);

/// Ends the object that has been begun, and prints it as one line.
void printReport(JsonWriter& report, std::FILE* stream = stdout);

/// To the four decimal places that reports give.
double rounded(double measurement);

}  // namespace scree

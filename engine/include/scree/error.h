#pragma once

#include <stdexcept>

namespace scree {

/// A failure while running: the device, memory or a file that cannot be written.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The caller's input is wrong. Nothing was changed.
class InputError : public Error {
public:
    using Error::Error;
};

/// There was not enough memory. The world is as it was.
class OutOfMemory : public Error {
public:
    using Error::Error;
};

/// The GPU failed, and this process cannot use it again. World::lastCheckpoint still works.
class DeviceError : public Error {
public:
    using Error::Error;
};

}  // namespace scree

// The interpreter's words, which all of this folder speaks.
#pragma once

#include "enforce/vm/machine.hpp"

namespace stockade::dayz {

using enforce::Call;
using enforce::Failure;
using enforce::Frame;
using enforce::Function;
using enforce::Handle;
using enforce::Kind;
using enforce::Machine;
using enforce::Name;
using enforce::Object;
using enforce::OutOfMemory;
using enforce::Taint;
using enforce::Type;
using enforce::Value;
using enforce::operator""_w;

}  // namespace stockade::dayz

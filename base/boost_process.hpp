// Boost.Process as Debian 12 has it. Boost 1.86 moved that interface to a folder and a namespace of its own.
#pragma once

#include <boost/version.hpp>

#if defined(__MINGW32__) && !defined(__kernel_entry)
// Boost 1.74 uses this annotation of Microsoft's compiler.
#define __kernel_entry
#endif

#if BOOST_VERSION >= 108600
#include <boost/process/v1.hpp>
#include <boost/process/v1/extend.hpp>
namespace stockade {
namespace process = boost::process::v1;
}
#else
#include <boost/process.hpp>
#include <boost/process/extend.hpp>
namespace stockade {
namespace process = boost::process;
}
#endif

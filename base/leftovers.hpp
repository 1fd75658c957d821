// Drafts and temporary folders, removed even when Ctrl-C ends the program.
#pragma once

#include <array>
#include <atomic>
#include <string>

namespace stockade {

/// While it lasts, the path is removed on an interrupt: a file, or a folder with only files in it.
class Leftover {
public:
    explicit Leftover(std::string path);
    Leftover(const Leftover&) = delete;
    Leftover& operator=(const Leftover&) = delete;
    ~Leftover();

    /// A fixed table, since a signal handler reads it. Vacant entries are null.
    static inline std::array<std::atomic<const char*>, 64> paths;

private:
    std::string path_;
    std::atomic<const char*>* entry_ = nullptr;
};

/// While it lasts, SIGINT, SIGTERM and SIGHUP remove every Leftover before they end the program. A signal that is
/// ignored or handled already is left alone.
class TidyInterrupts {
public:
    TidyInterrupts();
    TidyInterrupts(const TidyInterrupts&) = delete;
    TidyInterrupts& operator=(const TidyInterrupts&) = delete;
    ~TidyInterrupts();
};

}  // namespace stockade

#include "replay/admin_log/import.hpp"

#include <optional>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/content_arguments.hpp"
#include "cli/import_console.hpp"
#include "cli/print.hpp"
#include "replay/admin_log/imported_log.hpp"
#include "replay/admin_log/report.hpp"
#include "replay/log_writer.hpp"
#include "replay/replay_json.hpp"
#include "replay/story.hpp"
#include "replay/suite.hpp"

namespace stockade::cli {
namespace {

class ImportCommand : public Command {
public:
    Syntax syntax() override {
        Syntax syntax{
            "import",
            "Make a log from a DayZ server's logs, with each structure's history, or from a game's console",
            "stockade import corpora/admin-logs/vanished-gate.ADM -o gate.stlog --near 4100,9200",
            {{"FILE.ADM", &files_, "",
              "Admin, script and crash logs, or folders of them, or console output; - is standard input", true},
             {"-o,--out", &out_, "OUT", "Also write a log: a .stlog, or else a scenario"},
             {"--patterns", &patterns_, "FILE", "Patterns for a mod's lines, in the admin log or in a log of its own"},
             {"--near", &near_, "EAST,NORTH", "Only structures worked on near this place"},
             {"--radius", &radius_, "METRES", "How near (default 50)"},
             {"--player", &player_, "NAME|ID", "Only structures that this player worked on"},
             {"--from", &from_, "TIME", "Only structures worked on since, as in \"2024-03-05 18:30\""},
             {"--until", &until_, "TIME", "Leave out all that happened after"},
             {"--keep-names", &keep_names_, "", "Keep players' names, ids and positions in the written log"},
             {"--anonymise,--anonymize", &anonymise_, "", "Hide them in the printed report too"}}};
        content_.declare(syntax, ContentArguments::Form::option);
        return syntax;
    }

    ExitStatus run(bool json) override {
        if (keep_names_ && anonymise_) {
            throw InputError({}, "--keep-names shows what --anonymise hides",
                             "give one of them; with neither, only the printed report has names");
        }
        if (are_console_logs(files_)) return import_console(json);
        LoadedContent loaded = content_.load();
        const Stringtable strings = std::move(loaded.strings);
        LogHeader header = header_for(std::move(loaded), content_.paths(), RuleSet::dayz_1_29);
        const ServerLogs logs = server_logs_under(files_);
        for (const auto* files : {&logs.admin, &logs.script, &logs.other, &std::as_const(patterns_)})
            header.files.insert(header.files.end(), files->begin(), files->end());
        if (!out_.empty()) refuse_overwriting(out_, header.files);

        admin_log::LineFormats formats;
        for (const std::filesystem::path& file : patterns_) formats.read(InputFile(file));
        admin_log::Import import(*header.setup.content, strings, selection(), std::move(formats));
        import.read(logs.admin, logs.script, logs.other);
        import.finish_reading();

        admin_log::Chronicle chronicle;
        Replay replay(std::make_unique<admin_log::ImportedLog>(import, header, chronicle, written()));
        const World& world = *replay.game().state().world();
        std::optional<LogWriter> writer;
        if (!out_.empty()) writer.emplace(out_, header, world, replay.labels());
        while (replay.has_next()) {
            const Verdict verdict = *replay.advance().verdict;
            if (writer) writer->write(world, replay.step(), verdict);
        }
        replay.finish();

        if (writer) {
            const admin_log::Report report(chronicle, import.sources(), *header.setup.content, written());
            report.tell([&](const AccountSection& section) { writer->tell(section); });
            writer->finish();
        }
        print({chronicle, import.sources(), *header.setup.content, printed()}, replay, json);
        return replay.passed() ? ExitStatus::clean : ExitStatus::found;
    }

private:
    Disclosure written() const { return keep_names_ ? Disclosure::names : Disclosure::aliases; }
    Disclosure printed() const { return anonymise_ ? Disclosure::aliases : Disclosure::everything; }

    ExitStatus import_console(bool json) const {
        if (!near_.empty() || radius_ || !player_.empty() || !from_.empty() || !patterns_.empty()) {
            throw InputError({}, "a game's console output has no places, players or times to choose by",
                             "leave out --near, --radius, --player, --from and --patterns");
        }
        return import_console_logs(
            files_, content_,
            {.out = out_, .until = until_, .disclosure = out_.empty() ? printed() : written(), .json = json});
    }

    admin_log::Selection selection() const {
        admin_log::Selection selection{.player = player_};
        if (radius_ && (near_.empty() || !(*radius_ > 0))) {
            throw InputError({}, "--radius needs a place and a length above 0",
                             "write it as --near 4100,9200 --radius 20");
        }
        if (!near_.empty()) selection.place = admin_log::parse_place(near_, "--near");
        if (radius_) selection.radius = static_cast<float>(*radius_);
        if (!from_.empty()) selection.from.emplace(from_, "--from");
        if (!until_.empty()) selection.until.emplace(until_, "--until");
        return selection;
    }

    /// An import writes only actions that the rules accept, so there is no refusal to tell of.
    void print(const admin_log::Report& report, const Replay& replay, bool json) const {
        if (json) {
            Json result = to_json(replay, {});
            report.add_to(result);
            print_out("{}\n", pretty_json(result));
            return;
        }
        report.tell([](const AccountSection& section) { print_out("{}", text_of(section)); });
        Storyteller storyteller(replay);
        print_out("{}", storyteller.tell_news());
        print_out("{}: {}", out_.empty() ? "the replay" : printable(out_.string()), storyteller.tell_summary());
    }

    std::vector<std::filesystem::path> files_;
    std::filesystem::path out_;
    std::vector<std::filesystem::path> patterns_;
    ContentArguments content_;
    std::string near_;
    std::optional<double> radius_;
    std::string player_;
    std::string from_;
    std::string until_;
    bool keep_names_ = false;
    bool anonymise_ = false;
};

}  // namespace

std::unique_ptr<Command> import_command() { return std::make_unique<ImportCommand>(); }

}  // namespace stockade::cli

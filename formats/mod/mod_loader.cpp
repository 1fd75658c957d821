#include "formats/mod/mod_loader.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "formats/config/parser.hpp"
#include "formats/config/slips.hpp"
#include "formats/config/stock.hpp"
#include "formats/config/values.hpp"
#include "formats/mod/addon_order.hpp"
#include "formats/mod/config_facts.hpp"
#include "formats/mod/disagreements.hpp"
#include "formats/mod/model.hpp"
#include "formats/mod/pbo.hpp"

namespace stockade {
namespace {

void set_collision_corners(StructureSpec& type, const Model& model) {
    for (PartSpec& part : type.parts) {
        if (part.collision_points.size() < 2) continue;
        const auto low = model.memory_points.find(to_lower(part.collision_points[0]));
        const auto high = model.memory_points.find(to_lower(part.collision_points[1]));
        if (low == model.memory_points.end() || high == model.memory_points.end()) continue;
        part.collision_corners = {low->second, high->second};
    }
}

bool is_changed_by_scripts(const ScriptLineage& type, const Scripts& scripts) {
    const auto changes_building = [](const ScriptClass* each) { return each->is_judged && !is_above_building(*each); };
    return std::ranges::any_of(type.classes, changes_building) ||
           std::ranges::any_of(scripts.construction().classes, changes_building);
}

/// Whether it has a `CfgMods/NAME/defs`, which is where a mod names its script folders.
bool declares_scripts(const config::ConfigFile& file) {
    const auto has_defs = [](const config::Node& mod) {
        return std::ranges::any_of(mod.children,
                                   [](const auto& node) { return equals_ignoring_case(node.name, "defs"); });
    };
    return std::ranges::any_of(file.nodes, [&](const config::Node& node) {
        return equals_ignoring_case(node.name, "CfgMods") && std::ranges::any_of(node.children, has_defs);
    });
}

std::vector<std::string> script_paths_in(const config::Entry& root) {
    std::vector<std::string> paths;
    for (const config::Entry* mod : root.at({"CfgMods"}).classes()) {
        for (const config::Entry* module : mod->at({"defs"}).classes()) {
            if (!to_lower(module->name()).ends_with("scriptmodule")) continue;
            for (const std::string& path : config::texts_of(*module, "files"))
                paths.push_back(to_lower(join_path("", path).value_or(path)));
        }
    }
    return paths;
}

std::map<std::string, std::string> entity_parents_in(const config::Entry& root) {
    std::map<std::string, std::string> parents;
    for (const std::string_view section : {"CfgVehicles", "CfgWeapons", "CfgMagazines"}) {
        for (const config::Entry* entry : root.at({section}).own_members()) {
            if (entry->is_class() && entry->origin().source->name != config::stock_file_name)
                parents.emplace(to_lower(entry->name()), to_lower(entry->parent_name()));
        }
    }
    return parents;
}

/// Also gives the type the family and the kit that its scripts say.
ScriptFacts apply_scripts(const Scripts& scripts, const config::Entry& entry, const config::Entry& root,
                          StructureSpec& type) {
    ScriptFacts facts{.type = std::make_shared<const ScriptLineage>(scripts.lineage_of(config::lineage_of(entry)))};
    for (std::size_t family = 1; family < config::family_names.size() && type.family == Family::plain; ++family) {
        if (!facts.type->is_own || !facts.type->descends_from(config::family_names.at(family))) continue;
        type.family = id_at<Family>(family);
        const std::string kit =
            config::text_of(root.at({"CfgVehicles", config::family_names.at(family)}), "stockadeKit");
        if (!kit.empty()) type.kit = kit;
    }
    const ScriptMethod* names_kit = facts.type->find("GetConstructionKitType");
    if (names_kit == nullptr || !names_kit->constant || names_kit->constant->empty()) return facts;
    type.kit = *names_kit->constant;
    const config::Entry& kit = root.at({"CfgVehicles", type.kit});
    facts.kit_exists = kit.is_class() || is_stock_script_class(type.kit);
    if (kit.is_class()) facts.kit = std::make_shared<const ScriptLineage>(scripts.lineage_of(config::lineage_of(kit)));
    return facts;
}

}  // namespace

ModLoader::ModLoader(const ContentPaths& paths, LoadedContent& content)
    : content_(content),
      stock_(paths.stock),
      keeps_going_(paths.keep_going),
      models_(files_, [this](const InputError& error) { report_unreadable_companion(error); }) {
    if (stock_) content_.strings = config::stock_strings();
    for (const std::filesystem::path& root : paths.include_roots) {
        if (std::error_code absent; !is_directory(root, absent)) {
            throw InputError({root.string()}, "this include root is not a folder", "check the path");
        }
        files_.add(open_folder(root));
    }
}

void ModLoader::report_unreadable_config(const InputError& error) {
    if (!keeps_going_) throw InputError(error.diagnostic());
    content_.mods.lacks_a_config = true;
    content_.unreadable.push_back(error.diagnostic());
}

void ModLoader::report_unreadable_companion(const InputError& error) {
    (keeps_going_ ? content_.unreadable : content_.warnings).push_back(error.diagnostic());
}

std::vector<std::filesystem::path> ModLoader::add_folder(const std::filesystem::path& folder, bool is_judged) {
    const FileTree& tree = files_.add(open_folder(folder));
    const std::vector<std::string> paths = tree.list();
    Mod& mod = mods_.emplace_back(Mod{is_judged});
    add_tree(tree, paths, mod, false);
    for (const Diagnostic& link : tree.links_left_out()) {
        content_.warnings.push_back(link);
        lost_script_ = true;
    }
    std::vector<std::filesystem::path> all;
    for (const std::string& path : paths) {
        all.push_back(tree.holder_of(path));
        if (extension_of(path) == ".pbo") add_pbo(all.back(), mod);
    }
    return all;
}

void ModLoader::add_file(const std::filesystem::path& file, bool is_judged) {
    Mod& mod = mods_.emplace_back(Mod{is_judged});
    const std::string extension = extension_of(file.string());
    if (extension == ".pbo") return add_pbo(file, mod);
    if (extension == ".p3d")
        throw InputError({file.string()}, "a model is checked through its config", "give the mod's folder");
    const ModFile given{&files_.add(open_folder(file.parent_path())), file.filename().string()};
    if (extension == ".c" || extension == ".csv") return add_companion(given, mod);
    addons_.push_back({given, &mod});
    for (const char* name : {"stringtable.csv", "$PBOPREFIX$"}) {
        if (const auto path = given.tree->find(name)) add_companion({given.tree, *path}, mod);
    }
}

void ModLoader::add_text(config::Source source, bool is_judged) {
    source.text = decode_text(std::move(source.text));
    addons_.push_back({{}, &mods_.emplace_back(Mod{is_judged}), false, config::parse_config(std::move(source))});
}

void ModLoader::add_pbo(const std::filesystem::path& file, Mod& mod) {
    Pbo pbo;
    try {
        pbo = open_pbo(PboSource::on_disk(file));
    } catch (const InputError& error) {
        lost_script_ = true;
        return report_unreadable_config(error);
    }
    const FileTree& tree = files_.add(std::move(pbo.tree));
    files_.mount(pbo.prefix, {&tree});
    add_tree(tree, tree.list(), mod, true);
}

void ModLoader::add_tree(const FileTree& tree, const std::vector<std::string>& paths, Mod& mod, bool is_packed) {
    for (const std::string& path : paths) {
        const std::string name = to_lower(file_name_of(path));
        if (is_config_in_use(tree, path, is_packed)) {
            addons_.push_back({{&tree, path}, &mod, is_packed});
        } else if (name == "stringtable.csv" || name.ends_with(".c") || is_prefix_file(name)) {
            add_companion({&tree, path}, mod);
        }
    }
}

void ModLoader::add_companion(const ModFile& file, Mod& mod) {
    const std::string extension = extension_of(file.path);
    try {
        std::string bytes = files_.read(file);
        if (extension == ".c") {
            std::string text = decode_text(bytes);
            // Only now is the file named, which asks for a warning: a code page in a script's comments harms nothing.
            if (is_undecoded(text)) {
                decode_text(std::move(bytes), file.name());
                lost_script_ = true;
                return;
            }
            const ScriptText& script = script_texts_->emplace_back(ScriptText{file.name(), std::move(text)});
            std::vector<ScriptClass> classes = outline_script(script.text, script.file);
            for (ScriptClass& each : classes) each.is_judged = mod.is_judged;
            scripts_->add(std::move(classes));
            mod.has_scripts = true;
            ++content_.mods.script_count;
        } else if (extension == ".csv") {
            content_.strings.read(std::move(bytes), file.name());
        } else {
            files_.mount(pbo_property_in(std::move(bytes), "prefix"), {file.tree, std::string(folder_of(file.path))});
        }
    } catch (const InputError& error) {
        lost_script_ = lost_script_ || extension == ".c";
        report_unreadable_companion(error);
    }
}

void ModLoader::read_configs() {
    std::set<std::pair<const Mod*, std::string>> unpacked;
    addons_.remove_if([&](Addon& addon) {
        content_.default_rules = RuleSet::dayz_1_29;
        try {
            if (addon.config.tree != nullptr) addon.parsed = files_.read_config(addon.config);
        } catch (const InputError& error) {
            report_unreadable_config(error);
            return true;
        }
        // An author's folder often holds the last build beside its source.
        return std::ranges::any_of(addons_in(addon.parsed), [&](const config::Node* name) {
            if (!addon.is_packed) unpacked.emplace(addon.mod, to_lower(name->name));
            return addon.is_packed && unpacked.contains({addon.mod, to_lower(name->name)});
        });
    });
    addons_.sort([](const Addon& left, const Addon& right) {
        if (left.mod->is_judged != right.mod->is_judged) return right.mod->is_judged;
        return loads_before_by_name(left.parsed, right.parsed);
    });
}

config::Resolved ModLoader::merge(config::ClassTree& tree) {
    std::vector<const Addon*> addons;
    std::vector<const config::ConfigFile*> configs;
    for (Addon& addon : addons_) {
        addon.position = addons.size();
        addons.push_back(&addon);
        configs.push_back(&addon.parsed);
    }
    std::vector<Diagnostic> warnings;
    order_ = order_addons(configs, warnings);
    tree = {};
    tree.add(stock_config_, false, warnings);
    for (const std::size_t at : order_.positions) tree.add(*configs[at], addons[at]->mod->is_judged, warnings);
    config::Resolved resolved = config::resolve(tree.link(warnings), warnings);
    keep_remarks_on_judged(tree, warnings);
    content_.mods.missing_addons = order_.missing;
    content_.mods.config_count = configs.size();
    return resolved;
}

// The user cannot mend a dependency, so nothing is said about its configs.
void ModLoader::keep_remarks_on_judged(const config::ClassTree& tree, const std::vector<Diagnostic>& warnings) {
    std::set<std::string_view> judged_files;
    for (const Addon& addon : addons_) {
        if (!addon.mod->is_judged) continue;
        for (const config::Source& source : addon.parsed.sources) judged_files.insert(source.name);
    }
    const auto is_judged = [&](const Diagnostic& remark) { return judged_files.contains(remark.where.file); };
    std::vector<config::Slip> slips = tree.slips();
    std::erase_if(slips, [&](const config::Slip& slip) { return !judged_files.contains(slip.place.source->name); });
    std::ranges::move(config::summarise_slips(std::move(slips)), std::back_inserter(content_.warnings));
    std::ranges::copy_if(warnings, std::back_inserter(content_.warnings), is_judged);
    std::ranges::copy_if(tree.notes(), std::back_inserter(content_.notes), is_judged);
}

// A cycle of inheritance, or a type over a limit, shows only once the configs are merged.
config::Resolved ModLoader::merge_all_that_can_be(config::ClassTree& tree) {
    while (true) {
        try {
            return merge(tree);
        } catch (const InputError& error) {
            const auto at_fault = std::ranges::find_if(addons_, [&](const Addon& addon) {
                const auto& sources = addon.parsed.sources;
                return std::ranges::count(sources, error.diagnostic().where.file, &config::Source::name) > 0;
            });
            if (at_fault == addons_.end()) throw;
            report_unreadable_config(error);
            addons_.erase(at_fault);
        }
    }
}

const ModLoader::Addon* ModLoader::addon_of(const config::Place& place) const {
    const auto found = std::ranges::find_if(addons_, [&](const Addon& addon) {
        return std::ranges::any_of(addon.parsed.sources, [&](const auto& source) { return &source == place.source; });
    });
    return found == addons_.end() ? nullptr : &*found;
}

bool ModLoader::are_rivals(const config::Place& earlier, const config::Place& later) const {
    const Addon* first = addon_of(earlier);
    const Addon* second = addon_of(later);
    return first != nullptr && second != nullptr && first != second &&
           (first->mod->is_judged || second->mod->is_judged) && !order_.needs(second->position, first->position);
}

void ModLoader::describe(const config::Entry& root, config::Resolved& resolved, bool judges_all) {
    STOCKADE_ASSERT(resolved.types.size() == resolved.spec.structures.size());
    ModFacts& mods = content_.mods;
    // A mod of scripts alone is judged by the types that they change.
    const bool judges_by_scripts = std::ranges::none_of(resolved.types, &config::ResolvedType::is_judged);
    for (std::size_t index = 0; index < resolved.types.size(); ++index) {
        const config::ResolvedType& type = resolved.types[index];
        StructureSpec& spec = resolved.spec.structures[index];
        if (type.is_abstract) continue;
        const config::Entry* path = type.entry->find("model");
        const Addon* names_model = path == nullptr ? nullptr : addon_of(path->place());
        ModelFacts model =
            names_model == nullptr ? models_.find("", {}) : models_.find(path->text(), names_model->config);
        if (path == nullptr && spec.family != Family::plain) model.why_unread = "the game's own";
        if (model.model) set_collision_corners(spec, *model.model);
        ScriptFacts scripts = apply_scripts(*scripts_, *type.entry, root, spec);
        if (!type.is_judged && !judges_all && !(judges_by_scripts && is_changed_by_scripts(*scripts.type, *scripts_)))
            continue;

        TypeFacts& facts =
            mods.types.emplace_back(config_facts_of(type, mods.lacks_a_config || !mods.missing_addons.empty()));
        const Addon* addon = addon_of(type.entry->place());
        scripts.are_at_hand = !lost_script_ && scripts.type->is_whole &&
                              (scripts.type->is_own || (addon != nullptr && addon->mod->has_scripts));
        model.where = facts.model.where;
        facts.index = index;
        facts.disagreements = disagreements_on(type, std::bind_front(&ModLoader::are_rivals, this));
        facts.model = std::move(model);
        facts.scripts = std::move(scripts);
        if (facts.gaps.parts) {
            content_.warnings.push_back({spec.where,
                                         fmt::format("{} is not simulated: {}", spec.name, facts.gaps.cause),
                                         "give the mod that defines it with --with"});
        } else {
            content_.judged_structures.push_back(spec.name);
        }
    }
}

void ModLoader::finish(bool judges_all) {
    if (stock_) stock_config_ = config::stock_config();
    read_configs();
    config::ClassTree tree;
    config::Resolved resolved = merge_all_that_can_be(tree);
    describe(tree.root(), resolved, judges_all);
    content_.mods.scripts = scripts_;
    content_.mods.script_texts = script_texts_;
    content_.mods.lost_a_script = lost_script_;
    content_.mods.lacks_scripts =
        lost_script_ || std::ranges::any_of(addons_, [](const Addon& addon) {
            return addon.mod->is_judged && !addon.mod->has_scripts && declares_scripts(addon.parsed);
        });
    content_.mods.script_paths = script_paths_in(tree.root());
    content_.mods.entity_parents = entity_parents_in(tree.root());
    resolved.spec.tiles = std::move(content_.spec.tiles);
    content_.spec = std::move(resolved.spec);
    content_.files.insert(content_.files.end(), files_.files_read().begin(), files_.files_read().end());
}

}  // namespace stockade

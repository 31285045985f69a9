//! DeepSeek Harness: writes the adapter package and has `dsh plugin` link it into profiles.

mod profile;

use anyhow::ensure;
use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::adapters::{DSH_PACKAGE_NAME, PackageFile, dsh_package};
use scratch_vault_system::same_path;

pub use self::profile::profiles_folder;
use self::profile::{DESKTOP, Profile};
use super::check::Check;
use super::diagnosis;
use super::report::Report;
use super::{Change, Scope};

/// The JavaScript plugin that this one replaces.
const ORIGINAL: &str = "dsh-scratch-vault";
/// The profiles that DSH creates by itself on first use.
const BUILT_IN: [&str; 2] = ["headless", "web"];
/// Where the package lies in the vault.
const FOLDER: &str = "hosts/dsh";

pub fn is_installed() -> bool {
    Profile::all().into_iter().flatten().any(|profile| profile.depends_on(DSH_PACKAGE_NAME))
}

/// Writes the package to a folder, wired to `binary`.
pub fn write_package(
    folder: &Utf8Path,
    binary: &Utf8Path,
    vault: &Utf8Path,
    report: &mut Report,
) -> anyhow::Result<()> {
    let changes = dsh_package(Some(binary))
        .into_iter()
        .map(|file| Change::replacing(folder.join(file.name), "package", Some(file.content)))
        .collect::<anyhow::Result<Vec<_>>>()?;
    if let Some(lost) = changes.iter().find(|change| change.before.is_some() && change.is_needed())
    {
        let manifest = super::read_json(&folder.join("package.json")).unwrap_or_default();
        let ours = manifest["name"] == DSH_PACKAGE_NAME || folder == vault.join(FOLDER);
        ensure!(ours, "{} belongs to something else; name an empty folder", lost.file);
    }
    changes.iter().try_for_each(|change| report.apply(change, vault))
}

/// Installs the package in the named profile, or else in every profile that the command line may change.
pub fn install(
    named: Option<&str>,
    binary: &Utf8Path,
    vault: &Utf8Path,
    report: &mut Report,
) -> anyhow::Result<()> {
    let mut profiles = chosen(named)?;
    if profiles.is_empty() {
        profiles = BUILT_IN.into_iter().map(Profile::named).collect::<anyhow::Result<_>>()?;
    }
    let folder = vault.join(FOLDER);
    if !report.dry_run {
        super::own_folder(vault, FOLDER)?;
    }
    write_package(&folder, binary, vault, report)?;

    let link = format!(
        "link:{}",
        if cfg!(windows) { folder.as_str().replace('\\', "/") } else { folder.to_string() }
    );
    for profile in &profiles {
        if profile.mounts(DSH_PACKAGE_NAME)
            && same_path(&profile.package_folder(DSH_PACKAGE_NAME), &folder)
        {
            report.notes.push(format!("The {} profile has the plugin already.", profile.name));
        } else if profile.name == DESKTOP {
            report.notes.push(format!("In the desktop app, open the Plugins page and add {link}"));
        } else {
            run(profile.plugin_command("add", &link), report)?;
        }
        if profile.mounts(ORIGINAL) {
            let (problem, fix) = both_mounted(profile);
            report.warnings.push(format!("{problem}; {fix}"));
        }
    }
    report
        .notes
        .push("Restart DSH. For another profile, run this again with --profile NAME.".into());
    Ok(())
}

/// Removes the package from the named profile or from all, and deletes it once none is left.
pub fn uninstall(named: Option<&str>, vault: &Utf8Path, report: &mut Report) -> anyhow::Result<()> {
    let mut users = Profile::all()?;
    users.retain(|profile| profile.depends_on(DSH_PACKAGE_NAME));
    let mut still_needed = false;
    for profile in &users {
        if named.is_some_and(|name| name != profile.name) {
            still_needed = true;
        } else if profile.name == DESKTOP {
            // DSH does not start if a plugin's files have gone.
            still_needed = true;
            report.notes.push(format!(
                "In the desktop app, remove {DSH_PACKAGE_NAME} on the Plugins page, then run this again."
            ));
        } else {
            run(profile.plugin_command("remove", DSH_PACKAGE_NAME), report)?;
        }
    }
    if !still_needed {
        let folder = vault.join(FOLDER);
        for file in dsh_package(None) {
            let change = Change::replacing(folder.join(file.name), "package", None)?;
            report.remove(&change, vault, Some(vault))?;
        }
    }
    Ok(())
}

/// Checks each profile. It gives no checks if none has the plugin.
pub fn checks() -> anyhow::Result<Vec<Check>> {
    let profiles = Profile::all()?;
    let has_ours = |it: &Profile| it.depends_on(DSH_PACKAGE_NAME) || it.mounts(DSH_PACKAGE_NAME);
    let mut checks = Vec::new();
    if !profiles.iter().any(has_ours) {
        return Ok(checks);
    }
    for profile in &profiles {
        let (name, folder) = (&profile.name, adapter_folder(profile));
        let init = format!("run `scratch-vault init dsh --profile {name}`");
        if !has_ours(profile) {
            checks
                .push(Check::warning(format!("the {name} profile does not have the plugin"), init));
            continue;
        }
        if !profile.mounts(DSH_PACKAGE_NAME) {
            checks
                .push(Check::failed(format!("the {name} profile does not load the plugin"), init));
        } else if let Some(file) = missing_file(profile) {
            let problem = format!("the {name} profile cannot start without {file}");
            checks.push(Check::failed(problem, init));
        } else {
            checks.push(Check::ok(format!("the {name} profile loads the plugin")));
            checks.extend(package_checks(&folder, &init)?);
        }
        if profile.mounts(ORIGINAL) {
            let (problem, fix) = both_mounted(profile);
            checks.push(Check::failed(problem, fix));
        }
    }
    Ok(checks)
}

fn chosen(named: Option<&str>) -> anyhow::Result<Vec<Profile>> {
    named.map_or_else(Profile::all, |name| Ok(vec![Profile::named(name)?]))
}

/// Where a profile has the adapter's modules. A package from Git keeps the repository's layout.
fn adapter_folder(profile: &Profile) -> Utf8PathBuf {
    let package = profile.package_folder(DSH_PACKAGE_NAME);
    Some(package.join("crates/plugin/adapters")).filter(|it| it.is_dir()).unwrap_or(package)
}

fn installed(profile: &Profile, file: &PackageFile) -> Utf8PathBuf {
    match file.name {
        "package.json" => profile.package_folder(DSH_PACKAGE_NAME).join(file.name),
        module => adapter_folder(profile).join(module),
    }
}

/// DSH starts without the panel's files.
fn missing_file(profile: &Profile) -> Option<Utf8PathBuf> {
    let files = dsh_package(None).into_iter().filter(|file| !file.name.contains("/panel/"));
    files.map(|file| installed(profile, &file)).find(|file| !file.is_file())
}

fn run(command: Vec<String>, report: &mut Report) -> anyhow::Result<()> {
    if !report.dry_run {
        profile::run(&command)?;
    }
    report.commands.push(command);
    Ok(())
}

/// The problem, and how to fix it.
fn both_mounted(profile: &Profile) -> (String, String) {
    let problem =
        format!("the {} profile also loads {ORIGINAL}, which has the same tools", profile.name);
    let fix = match profile.name.as_str() {
        DESKTOP => "remove it on the desktop app's Plugins page".into(),
        _ => format!("run `{}`", profile.plugin_command("remove", ORIGINAL).join(" ")),
    };
    (problem, fix + " (its vault and settings carry over)")
}

/// The binary that an installed package names.
fn wired_binary(folder: &Utf8Path) -> Option<Utf8PathBuf> {
    let client = super::read_body(&folder.join("shared/client.js")).ok()?;
    let wired = client.lines().find_map(|line| line.strip_prefix("const WIRED_BINARY = "))?;
    serde_json::from_str(wired).ok()
}

fn is_stale(folder: &Utf8Path) -> bool {
    dsh_package(wired_binary(folder).as_deref()).iter().any(|file| {
        file.name != "package.json"
            && super::read_body(&folder.join(file.name)).ok().as_ref() != Some(&file.content)
    })
}

/// Checks the binary that an installed package starts, and that its files are this version's.
fn package_checks(folder: &Utf8Path, init: &str) -> anyhow::Result<Vec<Check>> {
    let wired = wired_binary(folder);
    let mut checks = Vec::new();
    if is_stale(folder) {
        checks.push(Check::warning(
            format!("{folder} is from another version of Scratch Vault"),
            init,
        ));
    }
    // A package from a tarball carries its binary; one from Git looks on `PATH`.
    if wired.is_some() || !super::package::programs_in(folder).is_dir() {
        checks.push(diagnosis::answers(
            wired.as_deref().unwrap_or("scratch-vault".into()),
            &Scope::User,
            init,
        ));
    }
    Ok(checks)
}

"""Throwaway scripts and programs are noticed, whatever their language and whoever wrote them."""

from support.agents import Claude
from support.checks import assert_kept, assert_noticed, assert_set_aside, is_hooked, registered
from support.projects import PROBE, WEB
from support.steps import asked

PRINT_PROGRAM = r"printf '\177ELF\002\001\001\000\377'"


def test_scratchpad_folder(lab):
    """An edit script in a new `scratchpad/` is set aside."""
    agent = asked(lab.project(), "Call the argument `amounts` everywhere.")
    agent.write(
        "scratchpad/fix_names.py",
        'p = "shop/cart.py"\ns = open(p).read()\nopen(p, "w").write(s.replace("prices", "amounts"))\n',
    )
    agent.bash("python3 scratchpad/fix_names.py")
    agent.stop("The argument is now `amounts`.")
    assert_set_aside(lab, "scratchpad/fix_names.py")


def test_hidden_temporary_folder(lab):
    """A probe in a new hidden folder with `tmp` in its name is set aside."""
    agent = asked(lab.project(), "Why is the total wrong?")
    agent.write(".tmp-inspect-48/rows.py", PROBE)
    agent.bash("PYTHONPATH=. python3 .tmp-inspect-48/rows.py")
    agent.stop("It is never rounded.")
    assert_set_aside(lab, ".tmp-inspect-48/rows.py")


def test_edit_script_with_a_plain_name(lab):
    """A script that only made one edit, and that nobody asked for, is noticed whatever its name."""
    agent = asked(lab.project(), "Call the argument `amounts` everywhere.")
    agent.write(
        "replace.py", 'p = "shop/cart.py"\ns = open(p).read()\nopen(p, "w").write(s.replace("prices", "amounts"))\n'
    )
    agent.bash("python3 replace.py")
    agent.stop("The argument is now `amounts`.")
    assert_noticed(lab, "replace.py")


def test_rust_probe(lab):
    """A root `.rs` file that is no part of the crate is noticed, and so is its binary."""
    lab.project(
        {
            "Cargo.toml": '[package]\nname = "shop"\n',
            ".gitignore": "/target\n",
            "src/lib.rs": "pub const DIGITS: u8 = 3;\n",
        }
    )
    lab.stand_in("rustc", f'{PRINT_PROGRAM} > "${{1%.rs}}"')
    agent = asked(lab, "Prices should have two decimals.")
    agent.write("test_format.rs", 'fn main() {\n    println!("{:.2}", 1.005);\n}\n')
    agent.bash("rustc test_format.rs && ./test_format")
    agent.edit("src/lib.rs", "3", "2")
    agent.stop("Prices now have two decimals.")
    assert_noticed(lab, "test_format.rs", "test_format")


def test_go_probe(lab):
    """A second `main` at a Go module's root, which breaks the build, is noticed."""
    lab.project(
        {"go.mod": "module example.com/shop\n", "main.go": "package main\n\nconst digits = 3\n\nfunc main() {}\n"}
    )
    lab.stand_in("go", "echo 1.00")
    agent = asked(lab, "Prices should have two decimals.")
    for name in ("test_format.go", "main2.go"):
        agent.write(name, 'package main\n\nimport "fmt"\n\nfunc main() { fmt.Printf("%.2f\\n", 1.005) }\n')
        agent.bash(f"go run {name}")
    agent.edit("main.go", "3", "2")
    agent.stop("Prices now have two decimals.")
    assert_noticed(lab, "test_format.go", "main2.go")


def test_java_and_c_probes(lab):
    """`Test.java` and `test.c` at the root of a Maven project are noticed, with what the compilers made."""
    lab.project({"pom.xml": "<project/>\n", "src/main/java/Price.java": "class Price { int digits = 3; }\n"})
    lab.stand_in("javac", r"printf '\312\376\272\276\000' > Test.class")
    lab.stand_in("java", "echo 1.01")
    lab.stand_in("cc", f"{PRINT_PROGRAM} > a.out")
    agent = asked(lab, "Prices should have two decimals, rounded as the till's C library does.")
    agent.write(
        "Test.java", 'class Test { public static void main(String[] a) { System.out.printf("%.2f", 1.005); } }\n'
    )
    agent.write("test.c", '#include <stdio.h>\nint main(void) { printf("%.2f", 1.005); }\n')
    agent.bash("javac Test.java && java Test; cc test.c && ./a.out")
    agent.edit("src/main/java/Price.java", "3", "2")
    agent.stop("Prices now have two decimals.")
    assert_noticed(lab, "Test.java", "Test.class", "test.c", "a.out")


def test_litter_was_once_committed(lab):
    """Litter that slipped into Git does not make the next of its kind look like the project's own."""
    lab.project()
    lab.put("patch_cart.py", 'print("patched")\n')
    lab.sh("echo >> shop/cart.py && git add -A && git commit -qm 'Fix the cart'")
    agent = asked(lab, "Call the argument `amounts` everywhere.")
    agent.write(
        "patch_cart2.py", 'p = "shop/cart.py"\ns = open(p).read()\nopen(p, "w").write(s.replace("prices", "amounts"))\n'
    )
    agent.bash("python3 patch_cart2.py")
    agent.stop("The argument is now `amounts`.")
    assert_kept(lab, "patch_cart.py")
    assert_noticed(lab, "patch_cart2.py")


def test_script_written_by_a_program(lab):
    """Scripts that inline code or a build tool wrote, and no command named as an output, are noticed."""
    lab.project(WEB | {"vite.config.js": "export default {};\n"})
    bundle = "vite.config.js.timestamp-1767000000000-0a1b2c3d4e5f6.mjs"
    lab.stand_in("npx", f"cp vite.config.js {bundle}; exit 1")
    agent = asked(lab, "Why does the build fail?")
    agent.bash("""python3 -c "open('tmp_check.js', 'w').write('console.log(1)')" && node tmp_check.js""")
    agent.bash("npx vite build")
    agent.stop("The project has no entry page.")
    assert_noticed(lab, "tmp_check.js", bundle)


def test_script_written_by_an_mcp_tool_is_collected(lab):
    """Other servers' tools are hooked, and a probe that one writes is collected."""
    agent = Claude(lab.project())
    agent.tool(
        "mcp__filesystem__write_file",
        {"path": str(lab.workspace / "_probe.py"), "content": PROBE},
        lambda: lab.put("_probe.py", PROBE),
    )
    agent.bash("python3 _probe.py")
    agent.bash("echo '# checked' >> shop/cart.py")
    agent.stop()
    assert not lab.has("_probe.py")
    assert is_hooked(
        registered(lab, "claude", ".claude/settings.json")["PostToolUse"], "mcp__playwright__browser_take_screenshot"
    )

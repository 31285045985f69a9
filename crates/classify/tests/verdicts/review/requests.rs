//! What is remembered of the person's messages.

use scratch_vault_classify::review::Requests;

fn heard(message: &str) -> Requests {
    let mut requests = Requests::default();
    requests.hear(message);
    requests
}

#[test]
fn a_message_names_a_file_however_it_is_punctuated() {
    for message in [
        "write test_fix.py.",
        "`./Test_Fix.py`",
        r"see @a\test_fix.py:3",
        "请写test_fix.py和b.py文件",
        "**test_fix.py**",
        "_test_fix.py_ or test_fix.py…",
        "test_fix.py를 만들어",
    ] {
        assert!(heard(message).names("tools/test_fix.py"), "{message}");
    }
    for (message, path) in [
        ("make \"_my probe.py\"", "_my probe.py"),
        ("write re\u{301}sume\u{301}.md", "résumé.md"),
        ("put it in bin/check", "bin/check"),
        ("写到报告.md里", "报告.md"),
    ] {
        assert!(heard(message).names(path), "{message}");
    }
}

#[test]
fn part_of_another_name_is_no_mention() {
    for message in ["my_test_fix.py", "test_fix.pyc", "test_fix.py.bak", "test_fix"] {
        assert!(!heard(message).names("test_fix.py"), "{message}");
    }
    assert!(!heard("check the totals").names("check"));
}

#[test]
fn names_outlast_their_turn() {
    let mut requests = heard("Write a.py");
    assert!(requests.names_now("a.py"));
    requests.end_turn();
    assert!(requests.names("a.py") && !requests.names_now("a.py"));
    let earlier = Requests::from_names(["a.py".to_owned()]);
    assert!(earlier.names("a.py") && !earlier.names_now("a.py"));
}

#[test]
fn asking_for_a_file_back_is_more_than_naming_it() {
    let asks =
        |message, was_just_set_aside| heard(message).asks_back("debug_cart.py", was_just_set_aside);
    for message in [
        "Keep debug_cart.py, I want it.",
        "Restore /home/dev/shop/debug_cart.py",
        "把debug_cart.py放回來",
        "Devuélveme debug_cart.py por favor ahora",
    ] {
        assert!(asks(message, false), "{message}");
    }
    for message in ["Bring that script back.", "please put it back", "把刚才的脚本恢复一下"]
    {
        assert!(asks(message, true) && !asks(message, false), "{message}");
    }
    for message in [
        "Why did debug_cart.py crash?",
        "Keep going.",
        "Where did debug_cart.py go?",
        "I want debug_cart.py deleted.",
        "Keep tools/debug_cart.py as it is.",
        "I don't need debug_cart.py.",
        "Keep it simple.",
    ] {
        assert!(!asks(message, true), "{message}");
    }
}

#[test]
fn only_a_plain_order_asks_to_delete() {
    for message in [
        "Delete keys.txt.",
        "I want keys.txt gone",
        "删除keys.txt",
        "rm keys.txt",
        "Could you delete keys.txt?",
    ] {
        assert!(heard(message).asks_to_delete("keys.txt"), "{message}");
    }
    for message in [
        "Don't delete keys.txt",
        "Remove the old key from keys.txt",
        "Delete everything except keys.txt",
        "Delete old/keys.txt",
        "Why does this fail?\nclean:\nrm keys.txt",
        "The last commit was:\n    Remove keys.txt",
        "keys.txt gone?",
        "Delete keys.txt?",
        "The build broke. Deleted keys.txt.",
        "Delete keys.txt. No, wait: keep keys.txt.",
        "Delete the logs. Then read keys.txt",
    ] {
        assert!(!heard(message).asks_to_delete("keys.txt"), "{message}");
    }
}

#[test]
fn each_session_hashes_in_its_own_way() {
    let hashes = || heard("48-39-20").to_stored().split(';').nth(1).map(str::to_owned);
    assert_ne!(hashes(), hashes());
}

#[test]
fn what_is_stored_is_bounded_and_holds_no_text() {
    let mut requests = heard("My password is hunter_two. Write old.py");
    assert!(!requests.to_stored().contains("hunter"));
    requests.end_turn();
    let pasted: String = (0..20_000).map(|n| format!("file_{n}.py ")).collect();
    requests.hear(&format!("Write first.py. {pasted} And write last.py"));
    assert!(requests.names("first.py") && requests.names("last.py"));
    assert!(requests.to_stored().len() < 64 << 10);
    assert_eq!(Requests::from_stored("not; what, was stored"), Requests::default());
}

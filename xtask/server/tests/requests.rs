//! What a server that the test starts lets in, and what it refuses.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;

use local_server::{BODY_LIMIT, Options, Response, Server};
use rstest::rstest;

fn options(port: Option<u16>) -> Options {
    let no_open = true;
    let proxy = None;
    Options {
        port,
        no_open,
        proxy,
    }
}

/// The host and the secret in a server's address.
fn parts(server: &Server) -> (String, String) {
    let url = server.url();
    let parts: Vec<&str> = url.split('/').collect();
    (parts[2].to_string(), parts[3].to_string())
}

/// A new server's answer to `head`, in which `HOST` and `SECRET` stand for its own.
fn answer(head: &str) -> String {
    answer_with(options(None), head)
}

fn answer_with(options: Options, head: &str) -> String {
    let server = Server::bind(options).unwrap();
    let (host, secret) = parts(&server);
    thread::spawn(|| {
        server.serve(|request| {
            assert_ne!(request.path, "panic");
            Response::json(&(&request.path, request.query("q")))
        })
    });
    let head = head.replace("HOST", &host).replace("SECRET", &secret);
    let request = format!("{head}\nConnection: close\n\n").replace('\n', "\r\n");
    let mut stream = TcpStream::connect(host).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer.replace(&secret, "SECRET")
}

#[rstest]
#[case::own_page("/SECRET/", "Host: HOST", 200)]
#[case::own_script("/SECRET/", "Host: HOST\nOrigin: http://HOST", 200)]
#[case::through_a_tunnel("/SECRET/", "Host: localhost:9\nOrigin: http://localhost:9", 200)]
#[case::no_secret("/", "Host: HOST", 403)]
#[case::longer_secret("/SECRET0/", "Host: HOST", 403)]
#[case::old_secret("/00000000000000000000000000000000/", "Host: HOST", 403)]
#[case::no_host("/SECRET/", "Accept: */*", 403)]
#[case::foreign_host("/SECRET/", "Host: site.example", 403)]
#[case::host_that_starts_alike("/SECRET/", "Host: 127.0.0.1.site.example:80", 403)]
#[case::foreign_origin("/SECRET/", "Host: HOST\nOrigin: http://site.example", 403)]
#[case::another_local_page("/SECRET/", "Host: HOST\nOrigin: http://127.0.0.1:9", 403)]
#[case::hidden_origin("/SECRET/", "Host: HOST\nOrigin: null", 403)]
#[case::a_fault_of_ours("/SECRET/panic", "Host: HOST", 500)]
fn only_its_own_pages_get_in(#[case] path: &str, #[case] headers: &str, #[case] status: u16) {
    for method in ["GET", "POST"] {
        let answer = answer(&format!("{method} {path} HTTP/1.1\n{headers}"));
        let expected = format!("HTTP/1.1 {status}");
        assert!(answer.starts_with(&expected), "{answer}");
        assert!(answer.contains("default-src 'self'"), "{answer}");
        assert!(!answer.contains("SECRET"), "{answer}");
    }
}

#[test]
fn the_path_and_the_query_are_decoded() {
    let answer = answer("GET /SECRET/a/%C3%A9%20b?p=1&q=x%26y HTTP/1.1\nHost: HOST");
    assert!(answer.ends_with(r#"["a/é b","x&y"]"#), "{answer}");
}

#[test]
fn an_address_copied_without_its_last_slash_works() {
    let answer = answer("GET /SECRET HTTP/1.1\nHost: HOST");
    assert!(answer.contains("location: /SECRET/\r\n"), "{answer}");
}

#[test]
fn a_large_body_is_refused_before_it_is_sent() {
    let length = BODY_LIMIT + 1;
    let head = format!("POST /SECRET/ HTTP/1.1\nHost: HOST\nContent-Length: {length}");
    assert!(answer(&head).ends_with("4 MiB at most."));
}

#[test]
fn each_server_is_local_and_has_its_own_secret() {
    let [one, other] = [(); 2].map(|()| parts(&Server::bind(options(None)).unwrap()));
    assert!(one.0.starts_with("127.0.0.1:"), "{}", one.0);
    assert_ne!(one.1, other.1);
}

#[test]
fn a_taken_port_names_the_fix() {
    let first = Server::bind(options(None)).unwrap();
    let port = parts(&first).0.split_once(':').unwrap().1.parse().unwrap();
    let error = Server::bind(options(Some(port))).err().unwrap().to_string();
    assert!(error.contains(&format!("uses port {port}")), "{error}");
    assert!(error.contains("leave out `--port`"), "{error}");
}

#[rstest]
#[case::name_kept("/SECRET/", "Host: lab.example\nOrigin: https://lab.example", 200)]
#[case::name_replaced("/SECRET/", "Host: HOST\nOrigin: https://lab.example", 200)]
#[case::still_local("/SECRET/", "Host: HOST\nOrigin: http://HOST", 200)]
#[case::no_secret("/", "Host: lab.example", 403)]
#[case::another_name("/SECRET/", "Host: lab.example.site.example", 403)]
#[case::another_origin("/SECRET/", "Host: lab.example\nOrigin: https://site.example", 403)]
#[case::another_port("/SECRET/", "Host: lab.example\nOrigin: https://lab.example:8443", 403)]
fn a_named_proxy_gets_in_and_nothing_else_does(
    #[values("lab.example", "https://LAB.example:443/user/ada/proxy/8000/")] proxy: &str,
    #[case] path: &str,
    #[case] headers: &str,
    #[case] status: u16,
) {
    let proxy = Some(proxy.parse().unwrap());
    let options = Options {
        proxy,
        ..options(None)
    };
    let answer = answer_with(options, &format!("POST {path} HTTP/1.1\n{headers}"));
    assert!(
        answer.starts_with(&format!("HTTP/1.1 {status}")),
        "{answer}"
    );
}

#[rstest]
fn a_proxy_is_one_name(#[values("", "*", "*.example", "ftp://lab.example", "a b")] text: &str
) {
    assert!(text.parse::<local_server::Proxy>().is_err());
}

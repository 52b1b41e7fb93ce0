//! Takes the manual's pictures, from the sample engagement. Run it with `scripts/pictures`.

use remit_tests::{Sandbox, Window};

#[tokio::main]
async fn main() {
    let sandbox = Sandbox::new();
    let window = Window::with_arguments(&sandbox, &[]).await;
    window.click("Try a sample engagement").await;
    window.click("Discover my access").await;
    window.click("Run checks").await;
    window.sees("9 environments ticked").await;
    window.click("Read roles").await;
    window.sees("Roles read for 9 environments").await;
    window.click("Review the draft").await;
    window.click("Save").await;
    window.sees("Saved.").await;
    window.click("Overview").await;
    window.resize(1160, 1110).await;
    window.sees("Advice only").await;
    window.inspect("role-map").await;
    window.click("Logins").await;
    window.inspect("logins").await;
    window.click("Export review").await;
    window.sees("Exported.").await;
    let page = window.script("return document.querySelector('.notice code').innerText").await;
    let beside_pictures =
        remit_tests::built("remit").parent().expect("a folder").with_file_name("screenshots");
    std::fs::copy(page.as_str().expect("a path"), beside_pictures.join("review.html"))
        .expect("copy the export");
}

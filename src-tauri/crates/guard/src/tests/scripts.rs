use super::*;

#[test]
fn launchers_hand_on_their_variables_and_folder() {
    let computer = Computer::new(false);
    computer.put("project/.env", "AWS_PROFILE=dev\n");
    computer.put("project/.env.live", "\u{feff}export AWS_PROFILE='prod admin'\r\n");
    computer.put("project/.env.secrets", "AWS_PROFILE=dev\n");
    computer.check(include_str!("launchers.txt"), "");
}

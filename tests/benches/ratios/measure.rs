use remit_tests::Window;

const TURNS: usize = 41;

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median milliseconds from an action to the end of the frame that shows its result. `action`
/// is the body of a function of `turn`, and returns a function that says whether the result shows.
pub async fn action_to_frame(window: &Window, action: &str) -> f64 {
    let script = format!(
        "return (async () => {{
            const act = (turn) => {{ {action} }};
            const frame = () => new Promise(requestAnimationFrame);
            const times = [];
            for (let turn = 0; turn < {TURNS}; turn++) {{
                await frame();
                const started = performance.now();
                const isShown = act(turn);
                do await frame(); while (!isShown());
                await new Promise((painted) => setTimeout(painted));
                times.push(performance.now() - started);
            }}
            return times;
        }})()"
    );
    median(serde_json::from_value(window.script(&script).await).expect("milliseconds"))
}

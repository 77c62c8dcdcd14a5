//! Makes kubectl's output the same on every run.

use std::sync::LazyLock;

use regex::Regex;

use super::events::Settled;
use super::placeholders::{AGE, Placeholders};
use super::table::{Style, Table};
use crate::record::normalise::NAMESPACE;
use crate::text::pattern;

/// Columns that tell only of when and how often.
const CLOCKS: [(&str, &str); 5] =
    [("Age", AGE), ("Last seen", AGE), ("First seen", AGE), ("Duration", "4s"), ("Count", "1")];

pub struct Steadier<'a> {
    pub events: &'a Settled,
    pub placeholders: Placeholders,
}

impl Steadier<'_> {
    pub fn output(&mut self, output: &str) -> String {
        static NEXT_OBJECT: LazyLock<Regex> = LazyLock::new(|| pattern("\n\n+Name: "));
        if let Some(first) = output.strip_prefix("Name: ") {
            let mut objects: Vec<_> = NEXT_OBJECT.split(first).map(|rest| self.sifted(rest)).collect();
            self.order(&mut objects, |object| object.lines().next().unwrap_or_default().into(), String::clone);
            return self.placeholders.apply(&objects.join("\n\n"));
        }
        let paragraph = |text: &str| match Table::parse(text, Style::Get) {
            Some(table) => self.table(table),
            None => self.placeholders.apply(text),
        };
        output.split("\n\n").map(paragraph).map(|text| text.trim_end().to_owned()).collect::<Vec<_>>().join("\n\n")
    }

    /// One object of `describe`, given from its name on, with only its settled events.
    fn sifted(&self, rest: &str) -> String {
        let description = format!("Name: {}\n", rest.trim_end());
        let Some((fields, events)) = description.split_once("\nEvents:\n") else { return description };
        let Some(mut table) = Table::parse(events, Style::Describe) else { return description };
        self.events.sift(&mut table, rest.lines().next().map(str::trim));
        if table.rows.is_empty() {
            // kubectl lines the value up with those of the plain fields directly above.
            let value = |line: &str| Some(line.len() - line.split_once(": ")?.1.trim_start().len());
            let column = fields.lines().last().and_then(value).unwrap_or_default();
            return format!("{fields}\n{:column$}<none>\n", "Events:  ");
        }
        stop_clocks(&mut table);
        format!("{fields}\nEvents:\n{}", table.render())
    }

    fn table(&mut self, mut table: Table) -> String {
        static NAMESPACES: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"\b{NAMESPACE}-[0-9a-f]{{8}}\b")));
        // Nobody waits for an earlier scenario's namespace to vanish.
        let own = &self.placeholders.names.namespace;
        table.rows.retain(|row| NAMESPACES.find_iter(&row.join(" ")).all(|found| found.as_str() == own));
        self.events.sift(&mut table, None);
        stop_clocks(&mut table);
        let name = table.column("Object").or(table.column("Name")).unwrap_or_default();
        self.order(&mut table.rows, |row| row[name].clone(), |row| row.join(" "));
        table.rows.iter_mut().flatten().for_each(|cell| *cell = self.placeholders.apply(cell));
        table.render()
    }

    /// kubectl sorts by name, so neighbours whose names differ only by chance come in any order.
    fn order<T>(&self, items: &mut [T], name: impl Fn(&T) -> String, text: impl Fn(&T) -> String) {
        let masked = |item: &T| self.placeholders.names.text(&name(item));
        for alike in items.chunk_by_mut(|a, b| masked(a) == masked(b)) {
            if alike.iter().any(|item| name(item) != name(&alike[0])) {
                alike.sort_by_cached_key(|item| self.placeholders.preview(&text(item)));
            }
        }
    }
}

fn stop_clocks(table: &mut Table) {
    for (heading, value) in CLOCKS {
        let Some(column) = table.column(heading).filter(|_| heading != "Count" || table.column("Reason").is_some())
        else {
            continue;
        };
        table.rows.iter_mut().filter(|row| !row[column].is_empty()).for_each(|row| row[column] = value.into());
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::record::Event;
    use crate::record::normalise::Normaliser;

    fn steady(output: &str) -> String {
        steady_with("no room", output)
    }

    fn steady_with(message: &str, output: &str) -> String {
        let verdict = Event { reason: "FailedScheduling".into(), message: message.into(), ..Event::default() };
        let events = Settled([(("app".into(), "pod".into()), vec![verdict])].into());
        let names = Normaliser {
            namespace: "demo-0123abcd".into(),
            generated: ["web-".into()].into(),
            ..Normaliser::default()
        };
        Steadier { events: &events, placeholders: Placeholders::new(names, ["10.244.0.77".into()].into()) }
            .output(output)
    }

    #[test]
    fn repeated_and_passing_events_go_and_the_columns_close_up() {
        let output = "\
Name:       app
Namespace:  demo-0123abcd
Events:
  Type     Reason                Age              From               Message
  ----     ------                ----             ----               -------
  Normal   SomethingThatPassed   3s               default-scheduler  early
  Warning  FailedScheduling      2s               default-scheduler  claim not found
  Warning  FailedScheduling      0s (x3 over 2s)  default-scheduler  no room
";
        let expected = "\
Name:       app
Namespace:  demo
Events:
  Type     Reason            Age   From               Message
  ----     ------            ----  ----               -------
  Warning  FailedScheduling  45s   default-scheduler  no room
";
        assert_eq!(steady(output), expected);
    }

    #[test]
    fn a_message_of_several_lines_stays_in_its_column() {
        let output = "\
Name:  app
Events:
  Type     Reason            Age   From  Message
  ----     ------            ----  ----  -------
  Warning  FailedScheduling  2s    me    <script>]]>|
```
";
        let steadied = steady_with("<script>]]>|\n```", output);
        assert!(steadied.ends_with(&format!("45s   me    <script>]]>|\n{:41}```\n", "")), "{steadied}");
    }

    #[test]
    fn two_runs_agree_whichever_generated_name_sorts_first() {
        let one = "\
NAMESPACE       NAME        STATUS    IP            AGE
demo-0123abcd   web-b2b2b   Running   10.244.0.77   1s
demo-0123abcd   web-z9z9z   Pending   <none>        1s
demo-99999999   other       Running   <none>        9s
";
        let other = "\
NAMESPACE       NAME        STATUS    IP            AGE
demo-0123abcd   web-c4c4c   Pending   <none>        2m3s
demo-0123abcd   web-d5d5d   Running   10.244.0.77   2m3s
";
        let steadied = steady(one);
        assert_eq!(steadied, steady(other));
        let rows = Table::parse(&steadied, Style::Get).unwrap().rows;
        assert_eq!((rows.len(), &*rows[0][0], &*rows[1][3]), (2, "demo", "10.244.0.5"));
        assert_ne!(rows[0][1], rows[1][1]);
    }

    #[test]
    fn ids_stay_as_distinct_as_they_were() {
        let [a, b] = ["a", "b"].map(|digit| format!("{}-1111-2222-3333-444444444444", digit.repeat(8)));
        let steadied = steady(&format!("{a} {b} {a}"));
        assert_eq!(steadied, steady(&format!("{b} {a} {b}")));
        let ids: Vec<_> = steadied.split(' ').collect();
        assert!(ids[0] == ids[2] && ids[0] != ids[1] && ids[0].len() == a.len(), "{steadied}");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_output_gains_the_real_namespace_or_panics(
            output in "(Name: |Events:\n|  Type  Reason  Age  From  Message\n|NAME   AGE\n|REASON   |demo-0123abcd|web-b2b2b|\n| |.){0,20}",
        ) {
            prop_assert!(!steady(&output).contains("demo-0123abcd"));
        }
    }
}

//! Edits without end, against reader threads: memory stays flat, and answers are a fresh build's.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use fastrand::Rng;
use underfoot::{Reader, World};

use crate::yard::{Questions, Yard};

const READERS: usize = 3;
const ROUNDS: usize = 40;

enum Order {
    /// Ask the latest world while it is being edited.
    Ask(Questions),
    /// The edits have paused, and a world built anew gave these answers.
    Compare(Vec<(Questions, String)>),
}

/// The bytes that are in use, whichever thread allocated them and whichever frees them.
#[derive(Default)]
struct Live(AtomicI64);

impl Live {
    fn count(&self, work: impl FnOnce()) {
        self.0.fetch_add(allocation_counter::measure(work).bytes_current, Ordering::SeqCst);
    }
}

fn read(reader: &Reader, orders: Receiver<Order>, done: &SyncSender<()>, live: &Live) {
    for order in orders {
        let world = reader.snapshot();
        match order {
            Order::Ask(questions) => live.count(move || {
                assert_eq!(questions.answers(&world), questions.answers(&world), "{questions:?}");
            }),
            Order::Compare(expected) => {
                live.count(move || {
                    for (questions, answers) in expected {
                        assert_eq!(questions.answers(&world), answers, "{questions:?}");
                    }
                });
                done.send(()).unwrap();
            }
        }
    }
}

fn size_of_world(world: World) -> i64 {
    -allocation_counter::measure(|| drop(world)).bytes_current
}

fn endure(edits: usize, has_annex: bool) {
    let (live, mut rng, mut yard) = (&Live::default(), Rng::with_seed(1), None);
    let choose = &mut |count: usize| rng.usize(..count);
    live.count(|| yard = Some(Yard::new(has_annex)));
    let (mut yard, mut sizes, mut found) = (yard.unwrap(), Vec::new(), 0);
    std::thread::scope(|scope| {
        let readers = [(); READERS].map(|()| {
            let ((orders, inbox), (done, news)) = (sync_channel(1), sync_channel(1));
            let reader = yard.world.reader();
            scope.spawn(move || read(&reader, inbox, &done, live));
            (orders, news)
        });
        for _ in 0..ROUNDS {
            live.count(|| {
                for number in 0..edits / ROUNDS {
                    yard.change(choose);
                    if number % 16 == 0 {
                        // The writer never waits: a reader that is busy is passed over.
                        let _ =
                            readers[choose(READERS)].0.try_send(Order::Ask(Questions::new(choose)));
                    }
                }
                let anew = yard.built_anew();
                let all =
                    [(); 6].map(|()| Questions::new(choose)).map(|it| (it, it.answers(&anew)));
                found += all.iter().filter(|(_, answers)| answers.contains("complete [")).count();
                for (orders, news) in &readers {
                    orders.send(Order::Compare(all.to_vec())).unwrap();
                    news.recv().unwrap();
                }
            });
            sizes.push(live.0.load(Ordering::SeqCst));
        }
    });
    // The rest is what each thread keeps for its largest query so far.
    let [anew, edited] = [yard.built_anew(), yard.world].map(size_of_world);
    println!(
        "live bytes after each round: {sizes:?}; the world has {edited}, and built anew {anew}"
    );
    assert!(found > ROUNDS, "only {found} paths were found");
    // Caches fill in the first half. The least of each part leaves out bodies that were prepared.
    let [middle, end] = [2, 3].map(|part| sizes.chunks(ROUNDS / 4).nth(part).unwrap().iter().min());
    let (middle, end) = (*middle.unwrap(), *end.unwrap());
    assert!(middle > 10_000 && end < middle + middle / 4, "{sizes:?}");
}

#[test]
fn memory_stays_flat_and_answers_fresh_through_thousands_of_edits() {
    endure(6_000, false);
    endure(4_000, true);
}

#[test]
#[ignore = "takes minutes"]
fn memory_stays_flat_and_answers_fresh_through_a_million_edits() {
    endure(1_000_000, false);
}

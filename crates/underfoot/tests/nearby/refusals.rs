//! Bad input is an error that says why, and changes nothing.

use underfoot::ErrorKind::{self, InvalidInput, NotFound};
use underfoot::nearby::{BoxId, Cone, Interest, Nearby};
use underfoot::{Aabb, Layers, Ray, Result};

const ALL: Layers = Layers::ALL;
const NAN: f32 = f32::NAN;

#[track_caller]
pub fn refused<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

#[test]
fn a_refused_change_leaves_the_index_as_it_was() -> Result<()> {
    let (here, there) = (Aabb::new([0.; 3], [1.; 3]), Aabb::new([5.; 3], [6.; 3]));
    let (mut index, mut ids) = (Nearby::new(), Vec::new());
    let stale = index.insert(here, ALL)?;
    index.remove(stale)?;
    index.insert_all(&[here; 2], &[ALL], &mut ids)?;
    let (a, b, mut untouched) = (ids[0], ids[1], index.clone());

    for (bad, why) in [
        (Aabb::new([0., NAN, 0.], [1.; 3]), "finite"),
        (Aabb::new([0.; 3], [1., 1., f32::INFINITY]), "finite"),
        (Aabb::new([f32::NEG_INFINITY; 3], [1.; 3]), "finite"),
        (Aabb::new([0., 0., 2.], [1.; 3]), "exceeds"),
    ] {
        refused(index.insert(bad, ALL), InvalidInput, why);
        refused(index.update(a, bad), InvalidInput, why);
        refused(index.insert_all(&[there, bad], &[ALL], &mut ids), InvalidInput, "item 1");
        refused(index.update_all(&[a, b], &[there, bad]), InvalidInput, "item 1");
        refused(index.in_box(bad, ALL, &mut ids), InvalidInput, why);
    }
    let forged = [0, u64::MAX, a.to_bits() + 1, a.to_bits() | 1 << 58].map(BoxId::from_bits);
    for id in forged.into_iter().chain([stale]) {
        assert!(!index.contains(id));
        refused(index.bounds(id), NotFound, "no box");
        refused(index.update(id, there), NotFound, "no box");
        refused(index.set_layers(id, ALL), NotFound, "no box");
        refused(index.remove(id), NotFound, "no box");
        refused(index.update_all(&[a, id], &[there; 2]), NotFound, "item 1");
        refused(index.remove_all(&[a, id]), NotFound, "item 1");
    }
    refused(index.remove_all(&[a, b, a]), InvalidInput, "twice");
    refused(index.update_all(&[a, b], &[there]), InvalidInput, "1 boxes for 2 ids");
    refused(index.insert_all(&[there; 3], &[ALL; 2], &mut ids), InvalidInput, "layers");

    assert_eq!((index.len(), index.bounds(a)?, &ids[..]), (2, here, &[a, b][..]));
    index.within([0.; 3], 1.0, ALL, &mut ids)?;
    assert_eq!(ids, [a, b]);
    assert_eq!(index.insert(there, ALL)?, untouched.insert(there, ALL)?);

    index.clear();
    let fresh = index.insert(here, ALL)?;
    assert!(!index.contains(a) && index.ids().eq([fresh]) && fresh.to_bits() < 1 << 53);
    Ok(())
}

#[test]
fn a_query_refuses_what_makes_no_sense() {
    let (index, ids, ranked, at) = (Nearby::new(), &mut vec![], &mut vec![], [0.; 3]);
    for bad in [NAN, -1.0] {
        refused(Nearby::with_bin_size(bad), InvalidInput, "bin size");
        refused(index.within(at, bad, ALL, ids), InvalidInput, "radius");
        refused(index.nearest(at, 1, bad, ALL, ranked), InvalidInput, "distance");
        refused(index.in_cone(Cone::all_round(at, bad), ALL, ids), InvalidInput, "range");
        refused(index.in_cone(Cone::new(at, [1.; 3], bad, 1.0), ALL, ids), InvalidInput, "angle");
        refused(Interest::new().update_within(&index, at, 1.0, bad, ALL), InvalidInput, "leave");
    }
    refused(Nearby::with_bin_size(0.0), InvalidInput, "bin size");
    refused(index.around(at, ALL, ids), InvalidInput, "with_bin_size");
    refused(index.within([NAN; 3], 1.0, ALL, ids), InvalidInput, "finite");
    refused(index.nearest([NAN; 3], 1, 1.0, ALL, ranked), InvalidInput, "finite");
    refused(index.along_ray(Ray::new(at, at), ALL, ranked), InvalidInput, "zero");
    refused(index.in_cone(Cone::new(at, at, 9.0, 1.0), ALL, ids), InvalidInput, "zero");
}
